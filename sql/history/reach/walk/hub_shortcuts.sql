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

-- Each vertex keeps the span that starts first, and then ends last.
walk (outward, era, vertex, span) using key (outward, era, vertex, min(span)) as ( -- noqa: PRS
    select distinct outward, era, subject, pair(1, 0) from ways
    inner join cycle_hub on near = subject
    union
    select outward, era, far, pair(greatest(high_of(span), lo), greatest(low_of(span), 2147483646 - hi))
    from walk
    inner join ways using (outward, era)
    where near = vertex
)

select outward, vertex, high_of(span) as lo, 2147483646 - low_of(span) as hi
from walk
cross join cycle_hub
where vertex != subject
qualify count(*) over (partition by era, vertex) = 2;
