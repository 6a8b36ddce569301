-- One row per slot, with the path under which it is reported. A node's path is as in `node_paths`, but all that lies
-- $deepest steps down or further is one path: whole paths would make a list of n links cost n² characters.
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

-- A node that lies deep has the path of its nearest ancestor at that depth.
far (node, origin) using key (node, min(origin)) as (
    select node, pair(0, node) from near
    where depth = $deepest
    union
    select child, origin + pair(1, 0)
    from far
    inner join onward on far.node = onward.parent
),

node_steps as (
    select node, steps, false as deep from near
    where depth < $deepest
    union all
    select far.node, steps, true as deep
    from far
    inner join near on low_of(far.origin) = near.node
),

used as (
    select distinct parent, attribute from slot_costs
),

named as (
    select symbol as attribute, path_step(plain(string, integer, float)) as step
    from symbols
    where symbol in (select used.attribute from used)
),

placed as (
    select parent, attribute, steps || '.' || if(deep, '**', step) as steps
    from used
    inner join named using (attribute)
    left join node_steps on used.parent = node_steps.node
)

select *, coalesce(path_text(steps), '(unreachable)') as path from placed;
