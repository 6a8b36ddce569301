-- One row per span in which the paths stay in one state. The state is the sum of its features' numbers.
-- kind: table

with events as (
    select unnest([lo, hi + 1]) as position, unnest([subject, -subject]) as change from cue_features
    union all
    select unnest([1, max(hi) + 1]) as position, 0 as change from spans
)

select position as lo, lead(position) over in_time - 1 as hi, sum(sum(change)) over in_time as state
from events
group by position
window in_time as (order by position)
qualify hi is not null;
