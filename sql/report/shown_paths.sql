-- One row per node that the top state ever reaches, with its path as in `node_paths`, but of at most $deepest steps.
-- A node that lies `deep`, that far down or further, has the path of its nearest ancestor at that depth. Whole paths
-- would make a list of n links cost n² characters.
-- kind: table

with recursive near (node, steps, depth) using key (node) as ( -- noqa: PRS
    select 0, '', 0
    union all
    select child, min((-weight, near.steps || '.' || step))[2], min(depth) + 1
    from near
    inner join weighted_links on near.node = weighted_links.parent
    where depth < $deepest and child not in (select seen.node from recurring.near as seen)
    group by child
),

onward as materialized (
    select distinct parent, child from weighted_links
    where child not in (select near.node from near)
),

far (node, origin) using key (node, min(origin)) as (
    select node, pair(0, node) from near
    where depth = $deepest
    union
    select child, origin + pair(1, 0)
    from far
    inner join onward on far.node = onward.parent
)

select node, steps, false as deep from near
where depth < $deepest
union all
select far.node, steps, true as deep
from far
inner join near on low_of(far.origin) = near.node;
