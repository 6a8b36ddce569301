-- One row per interval of an epmem database, with LTI marks if $marks, and the shape that decides its table.
-- Cue retrieval never looks at the episodes table, so it can match an evicted episode and then retrieve nothing.
-- Starting each interval just after the previous kept episode makes an evicted episode look like the next kept one,
-- which wins the tie as the more recent.
-- kind: table

with chosen as (
    select wme, lo, hi, lti from intervals
    where $marks
    union all
    select wme, lo, hi, 0 as lti from windows
    where not $marks
),

dated as (
    select
        wme, lo, hi, lti,
        coalesce(episode_at(nullif(lo - 1, 0)), 0) + 1 as start_episode_id,
        episode_at(hi) as end_episode_id
    from chosen
)

select
    wme, start_episode_id, end_episode_id, lti as lti_id,
    case
        when hi = (select max(spans.hi) from spans) then 'now'
        when start_episode_id = end_episode_id then 'point'
        else 'range'
    end::enum('now', 'point', 'range') as shape
from dated
order by abs(wme), lo;
