-- One row per interval, in episode numbers.
-- kind: view

select wme, episode_at(lo) as first_episode, episode_at(hi) as last_episode, lti
from intervals;
