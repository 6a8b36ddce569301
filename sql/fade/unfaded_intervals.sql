-- One row per dated interval that fading leaves, whole: it lies on a spared path, or touches an episode of the
-- clock, which has the kept ones.
-- kind: view

with others as not materialized (
    select *, first_episode as since, last_episode as until from dated_intervals
    anti join unfading_wmes using (wme)
)

select wme, first_episode, last_episode, lti from dated_intervals
semi join unfading_wmes using (wme)
union all
select wme, since as first_episode, until as last_episode, lti from clipped('others');
