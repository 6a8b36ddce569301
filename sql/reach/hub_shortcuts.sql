-- One row per vertex that shares a cycle with the hub, and direction, with a span in which a path joins the two. A
-- shortcut holds only while a real path does, so the choice of hub changes the speed and never the result.
-- kind: table

-- A cycle's arcs are of one era: they last, or they come and go together, as when a filter has cut them.
with recursive dated as ( -- noqa: PRS
    select arcs.*, 0::bigint as era from arcs
    inner join cycle_hub on moment between lo and hi and hi - lo >= lasting
    union all
    select *, pair(lo, hi) as era from arcs
    where era in (select pair(lo, hi) from arcs inner join cycle_hub using (subject))
),

ways as materialized (
    select outward, era, if(outward, subject, target) as near, if(outward, target, subject) as far, lo, hi
    from dated
    cross join (select unnest([true, false]) as outward)
),

walk (outward, era, vertex, lo, hi) using key (outward, era, vertex) as ( -- noqa: PRS
    select distinct outward, era, subject, 1, 2147483646 from ways
    inner join cycle_hub on near = subject
    union all
    select outward, era, far, high_of(span), low_of(span)
    from (
        select outward, era, far, min(pair(greatest(walk.lo, ways.lo), least(walk.hi, ways.hi))) as span
        from walk
        inner join ways using (outward, era)
        where near = vertex
        group by outward, era, far
    )
    anti join (select outward, era, vertex as far from recurring.walk) using (outward, era, far)
)

select outward, vertex, lo, hi
from walk
cross join cycle_hub
where vertex != subject
qualify count(*) over (partition by era, vertex) = 2;
