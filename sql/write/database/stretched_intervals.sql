-- One row per interval of an epmem database, with the shape that decides its table. `widened` has each interval from
-- the episode before it, which for one that starts the run is position 0.
-- Cue retrieval never looks at the episodes table, so it can match an evicted episode and then retrieve nothing.
-- Starting each interval just after the previous kept episode makes an evicted episode look like the next kept one,
-- which wins the tie as the more recent.
-- kind: table

select
    wme,
    if(lo = 0, 0, first_episode) + 1 as start_episode_id,
    last_episode as end_episode_id,
    lti as lti_id,
    case
        when hi = (select max(spans.hi) from spans) then 'now'
        when start_episode_id = end_episode_id then 'point'
        else 'range'
    end::enum('now', 'point', 'range') as shape
from widened
order by abs(wme), lo;
