-- One row per candidate key, with what the sample says of it:
--   clashes       how often two siblings had one value at once; `kind_clashes` counts any two of the kind
--   losses        how often a node that stayed lost its value
--   changes       how often no sibling then took it over, as one does when Soar deals the nodes out anew
--   leaves        how many leaves changed in all at those times
--   symbolic      at how many of those times a leaf that is no mere number changed; `very_symbolic`, two did
--   coverage      the share of the stays' episodes in which it has a value
--   is_fixed      whether each parent has the same values nearly all the time, so that nothing is seen to travel
-- kind: table

with ordered as (
    select
        candidate, kind, probe, parent, value, key_values.lo, key_values.hi,
        key_values.hi < examined.hi as node_stays,
        lead(key_values.lo) over (partition by candidate, parent, value order by key_values.lo, probe) as next_lo,
        lead(key_values.lo) over (partition by candidate, value order by key_values.lo, probe) as next_in_kind
    from key_values
    inner join examined using (probe)
),

marked as (
    select *, node_stays and coalesce(next_lo != hi + 1, true) as changes from ordered
),

held as (
    select candidate, sum(hi - lo + 1) / max(sum(hi - lo + 1)) over (partition by candidate, parent) as share
    from marked
    group by candidate, parent, value
),

fixed as (
    select candidate, min(share) >= 0.9 as is_fixed from held
    group by candidate
),

whole as (
    select kind, sum(hi - lo + 1) as all_episodes from examined
    group by kind
)

select
    candidate,
    count(*) as sightings,
    count(*) filter (where next_lo <= hi) as clashes,
    count(*) filter (where next_in_kind <= hi) as kind_clashes,
    count(*) filter (where node_stays) as losses,
    count(*) filter (where changes) as changes,
    coalesce(sum(leaves) filter (where changes), 0)::bigint as leaves,
    count(*) filter (where changes and symbolic >= 1) as symbolic,
    count(*) filter (where changes and symbolic >= 2) as very_symbolic,
    sum(hi - lo + 1) / any_value(all_episodes) as coverage,
    count(distinct hash(parent, value)) > count(distinct parent) as differs_under_a_parent,
    any_value(is_fixed) as is_fixed
from marked
inner join whole using (kind)
inner join fixed using (candidate)
left join leaf_changes using (probe, hi)
group by candidate;
