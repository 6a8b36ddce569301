-- One row per interval as read, with its last episode filled in.
-- kind: view

select wme, first_episode, coalesce(last_episode, first_episode) as last_episode, lti
from raw_intervals;
