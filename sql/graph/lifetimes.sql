-- One row per lifetime of a node. A lifetime is named by pair(lo, node), so the names sort by age.

create temp table lifetimes as
with long_lives as (
    select key, continuing.lo - 1 as lo, hi from continuing
),

-- The rest of a node's presence is lifetimes of one episode. These marks open and close each stretch of it.
marks as (
    select key, unnest([lo, hi + 1]) as place, unnest([false, true]) as closes from presence
    union all
    select key, unnest([lo, hi + 1]) as place, unnest([true, false]) as closes from long_lives
),

stretches as (
    select key, place, closes, lead(place) over (partition by key order by place, closes) as next_place
    from marks
),

short_lives as (
    select key, unnest(range(place, next_place))::integer as place from stretches
    where not closes
)

select key, lo, hi from long_lives
union all
select key, place as lo, place as hi from short_lives;

-- One row per node, with its longest lifetime, and the time in which no other can own a window.
create temp table longest_lives as
select
    key,
    arg_max(lo, hi - lo) as born,
    born + max(hi - lo) as died,
    pair(born, key) as lifetime,
    case when born = min(lo) then 0 else born end as alone_from,
    case when died = max(hi) then 2147483647 else died end as alone_until
from lifetimes
group by key;

-- One row per part of a window that lies in one lifetime of its parent. Most windows can only be in the longest,
-- and are not copied.
create temp table other_parts as
with others as not materialized (
    select held.* from held
    inner join longest_lives using (key)
    where lo < alone_from or hi > alone_until
)

select
    wme, pair(cover_lo, key) as lifetime, attribute, target, lo, hi,
    lo = cover_lo as from_start, hi = cover_hi as to_end
from intersected('others', 'lifetimes');

create temp view parts as
select * from other_parts
union all
select
    wme, lifetime, attribute, target, greatest(held.lo, born) as lo, least(held.hi, died) as hi,
    held.lo <= born as from_start, held.hi >= died as to_end
from held
inner join longest_lives using (key)
where held.lo >= alone_from and held.hi <= alone_until and greatest(held.lo, born) <= least(held.hi, died);

-- A link's part lies in one lifetime of its child too, which is its `target`.
create temp table links as
with to_nodes as (
    select wme, lifetime, attribute, target as key, lo, hi, from_start or to_end as at_edge from parts
    where wme < 0
)

select
    wme, lifetime, attribute, pair(cover_lo, key) as target, lo, hi,
    at_edge or lo = cover_lo or hi = cover_hi as at_edge
from intersected('to_nodes', 'lifetimes');

create temp view constants as
select * from parts
where wme > 0;
