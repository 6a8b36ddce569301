-- One row per vertex and longest span in which the walk reached it.
-- kind: table

with edges as (
    select
        subject, lo, hi,
        coalesce(lo - 1 > lag(hi) over in_time, true) as begins,
        coalesce(hi + 1 < lead(lo) over in_time, true) as ends
    from reached
    window in_time as (partition by subject order by lo)
    qualify begins or ends
)

select subject, lo, case when ends then hi else lead(edges.hi) over (partition by subject order by lo) end as hi
from edges
qualify begins;
