-- One row per interval: `intervals` as users query it.
-- kind: view

select
    wme, first_episode, last_episode - first_episode + 1 as length, nullif(lti, 0) as lti,
    last_episode, lo as first_position, hi as last_position
from dated_intervals;
