-- One row per sampled block and interval on or to a doubtful node, cut to that block. `since` is where it began.
-- kind: table

with doubtful_nodes as materialized (
    select node from node_fates
    where doubtful != 0
),

concerned as (
    select wme, parent, attribute, child from wme_costs
    where parent in (select node from doubtful_nodes) or child in (select node from doubtful_nodes)
),

blocks as (
    select list(lo order by lo) as starts, list(hi order by lo) as ends from sampled_blocks
),

-- Five comparisons a row are quicker than a join of every interval with the blocks.
touching as materialized (
    select wme, lo, hi from intervals
    cross join blocks
    where
        lo <= ends[1] or (hi >= starts[2] and lo <= ends[2]) or (hi >= starts[3] and lo <= ends[3])
        or (hi >= starts[4] and lo <= ends[4]) or hi >= starts[5]
)

select
    concerned.*, greatest(touching.lo, block.lo) as lo, least(touching.hi, block.hi) as hi,
    touching.lo as since, block.lo as block_lo, weight
from touching
inner join concerned using (wme)
inner join sampled_blocks as block on touching.hi >= block.lo and touching.lo <= block.hi;
