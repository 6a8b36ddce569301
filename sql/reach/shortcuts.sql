-- Takes the frontier through a hub to all the vertices that share cycles with it. Short spans would otherwise
-- creep round a cycle a step at a time, each by itself; at the hub they merge, and reach the rest at once.
-- A shortcut holds only while a real path does, so the choice of hub changes the speed and never the result.

create or replace temp table hub as
select key, median(lo)::integer as moment, 20 * median(hi - lo + 1) as lasting from frontier
where key in (select arcs.key from arcs)
group by key
order by count(*) desc, key asc
limit 1;

create or replace temp table shortcuts as -- noqa: PRS
-- A cycle's arcs are of one era: they last, or they come and go together, as when a filter has cut them.
with recursive dated as (
    select arcs.*, 0::bigint as era from arcs
    inner join hub on moment between lo and hi and hi - lo >= lasting
    union all
    select *, pair(lo, hi) as era from arcs
    where era in (select pair(lo, hi) from arcs inner join hub using (key))
),

ways as materialized (
    select outward, era, if(outward, key, target) as near, if(outward, target, key) as far, lo, hi
    from dated
    cross join (select unnest([true, false]) as outward)
),

walk (outward, era, vertex, lo, hi) using key (outward, era, vertex) as (
    select distinct outward, era, key, 1, 2147483646 from ways
    inner join hub on near = key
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
cross join hub
where vertex != key
qualify count(*) over (partition by era, vertex) = 2;

-- The new frontier is all that its vertices have reached, in as few spans as can be.
create or replace temp table frontier as
with inward as (
    select vertex as key, lo, hi from shortcuts
    where not outward
),

arrivals as (
    select hub.key, lo, hi from intersected('inward', 'frontier')
    cross join hub
    union all
    select key, lo, hi from frontier
    semi join hub using (key)
),

at_hub as materialized (
    select * from merged('arrivals', 0)
),

onward as (
    select key, vertex, lo, hi from shortcuts
    cross join hub
    where outward
),

news as materialized (
    select key, lo, hi from at_hub
    union all
    select vertex as key, lo, hi from intersected('onward', 'at_hub')
),

known as (
    select * from news
    union all
    select * from reached
    where key in (select news.key from news union select frontier.key from frontier)
)

select key, lo, hi from merged('known', 0);

delete from reached
where key in (select frontier.key from frontier);

insert into reached select * from frontier;
