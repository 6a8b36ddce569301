-- One row per WME, LTI mark and stretch of positions that the intervals of one history claim, or of both.
-- kind: table

with dated as (
    select side, number as wme, lti, first_episode, last_episode
    from sided('first_dated_intervals', 'second_dated_intervals')
    inner join wme_numbers using (side, wme)
),

events as (
    select wme, lti, unnest([lo, hi + 1]) as position, unnest([side, -side]) as change from clipped('dated')
)

-- `subject` is the sum of the sides that claim the stretch.
select
    wme, lti, position as lo,
    lead(position) over in_time - 1 as hi,
    (sum(sum(change)) over in_time)::integer as subject
from events
group by wme, lti, position
window in_time as (partition by wme, lti order by position)
qualify subject > 0;
