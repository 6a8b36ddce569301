-- One row per constant WME that a scan takes, as `observed` for ledger/add_evidence.sql. The scans fall every
-- $interval positions after $phase, and those up to $covered are in the ledger. Takes $threshold and $run.

create temp table taken as
with ripe as (
    select wme, hi, greatest(lo::bigint + $threshold - 1, $covered + 1) as ripe_at
    from intervals
    where wme > 0 and hi - lo + 1 >= $threshold
),

scanned as (
    select wme, hi, $phase + (ripe_at - $phase + $interval - 1) // $interval * $interval as scan
    from ripe
),

first_scans as (
    select wme, min(scan)::integer as scan from scanned
    where scan <= hi
    group by wme
),

spelt as (
    select wme, scan, parent as node, attributes.spelling as attribute, constants.spelling as value
    from first_scans
    inner join wmes using (wme)
    inner join spellings as attributes on wmes.attribute = attributes.symbol
    inner join spellings as constants on wmes.value = constants.symbol
),

earlier as (
    select node, attribute, value from main.evidence
    where list_contains(runs, $family)
)

select *, concat_ws('-', 'scan', $run, episode_at(scan), node) as object
from spelt
anti join earlier using (node, attribute, value);

insert into main.objects
select distinct object, steps from taken
left join node_paths using (node);

-- The LTI that the node was at its scan, for --smem.
insert into main.clues by name
select distinct object, 'lti' as kind, '@' || lti as value
from (select distinct object, node, scan from taken) as groups
inner join wmes on groups.node = wmes.child
inner join intervals using (wme)
where lti != 0 and scan between lo and hi;

create temp view observed as
select
    object, node, attribute, value,
    false as link,
    count(*) as windows,
    max(hi - lo + 1) as longest,
    sum(hi - lo + 1) as support,
    0 as new_windows,
    0 as new_support,
    min(lo) as first_seen,
    max(hi) as last_seen,
    true as holds,
    scan as held_until
from taken
inner join intervals using (wme)
group by object, node, attribute, value, scan;
