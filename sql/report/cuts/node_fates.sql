-- One row per node that the top state ever reaches, with the sets of candidates under which it is `kept`, at least for
-- a time, and under which it is `doubtful` for how long. One walk that leaves time aside settles most nodes for all
-- candidates: a node is gone if no uncut links lead to it, and whole if holding ones do, or if no cut lies above it.
-- The last is no proof where the run has $fragments.
-- kind: table

with recursive lives as ( -- noqa: PRS
    select parent as child, min(since) as born, max(until) as died from wme_costs
    group by parent
),

-- A link is `holding` if it is there for as long as its child has any WME.
cut_links as (
    select
        wme_costs.parent, child, cut,
        coalesce(since <= born and until >= died and longest = until - since + 1, born is null) as holding
    from wme_costs
    inner join cut_attributes using (attribute)
    left join lives using (child)
    where child != 0
),

-- Three sets are packed in one number: where the node is reached, where it is held, and where a cut lies above it.
links as materialized (
    select distinct
        parent, child,
        packed(~cut, if(holding, ~cut, 0), ~0) as passing,
        packed(0, 0, cut) as adding
    from cut_links
),

walk (node, sets) using key (node, bit_or(sets)) as (
    select 0, packed(~0, ~0, if($fragments, ~0, 0))
    union
    select child, (sets & passing) | adding
    from walk
    inner join links on walk.node = links.parent
)

select node, unpacked(sets, 0) as kept, unpacked(sets, 0) & ~unpacked(sets, 1) & unpacked(sets, 2) as doubtful
from walk;
