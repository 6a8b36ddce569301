-- One row per constant WME that a scan takes, with that scan and the object that it makes of the node. The scans fall
-- every $interval positions after $phase, and those up to $covered are in the ledger. Takes $threshold, and the $run
-- and its $family.
-- kind: table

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
    select node, attribute, value from known_facts
    where list_contains(runs, $family)
)

select *, concat_ws('-', 'scan', $run, episode_of(scan, 'episodes'), node) as object
from spelt
anti join earlier using (node, attribute, value);
