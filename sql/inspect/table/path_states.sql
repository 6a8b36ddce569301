-- One row per position at which a path's values change, and value that it has from then on, in order. Where it has
-- none, there is one row of nulls.
-- kind: table

with spans_of_items as (
    select subject, lo, hi from path_holdings
    inner join path_items using (item)
),

held as materialized (
    select * from merged('spans_of_items', 0)
),

changes as materialized (
    select position, row_number() over (order by position) as turn
    from (
        select unnest([lo, hi + 1]) as position from held
        union
        select 1 as position
    )
),

by_turn as (
    select subject, unnest(range(arrivals.turn, departures.turn)) as turn
    from held
    inner join changes as arrivals on held.lo = arrivals.position
    inner join changes as departures on held.hi + 1 = departures.position
)

select position::integer as position, integer, number, text
from changes
left join by_turn using (turn)
left join (select distinct subject, integer, number, text from path_items) using (subject)
where position <= (select max(spans.hi) from spans)
order by position, subject;
