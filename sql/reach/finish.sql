-- One row per vertex and longest span in which the walk reached it. Its spans may touch, but never overlap.

create or replace temp table reached_spans as
with edges as (
    select
        key, lo, hi,
        coalesce(lo - 1 > lag(hi) over in_time, true) as begins,
        coalesce(hi + 1 < lead(lo) over in_time, true) as ends
    from reached
    window in_time as (partition by key order by lo)
    qualify begins or ends
)

select key, lo, case when ends then hi else lead(edges.hi) over (partition by key order by lo) end as hi
from edges
qualify begins;

drop table reached;
drop table arcs;
drop table seeds;
