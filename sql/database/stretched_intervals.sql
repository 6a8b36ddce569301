-- One row per interval of an epmem database, with LTI marks if $marks, and the shape that decides its table.
-- Cue retrieval never looks at the episodes table, so it can match an evicted episode and then retrieve nothing.
-- Starting each interval just after the previous kept episode makes an evicted episode look like the next kept one,
-- which wins the tie as the more recent.
-- kind: table

with chosen as not materialized (
    select wme, lo, hi, lti from intervals
    where $marks
    union all
    select wme, lo, hi, 0 as lti from windows
    where not $marks
),

-- Trials are told by the splits in the top state's ^superstate nil, as in a database that an engine wrote.
witness as materialized (
    select wme from wmes
    where
        parent = 0
        and attribute = (select min(symbol) filter (where string = 'superstate') from symbols)
        and value = (select min(symbol) filter (where string = 'nil') from symbols)
),

witnessed as (
    select 0 as subject, wme, lo, hi, lti from chosen
    semi join witness using (wme)
),

trials as (
    select 0 as subject, lo, hi from trial_spans
),

split as (
    select wme, lo, hi, lti from chosen
    anti join witness using (wme)
    union all
    select wme, lo, hi, lti from intersected('witnessed', 'trials')
),

dated as (
    select
        wme, lo, hi, lti,
        coalesce(episode_at(nullif(lo - 1, 0)), 0) + 1 as start_episode_id,
        episode_at(hi) as end_episode_id
    from split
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
