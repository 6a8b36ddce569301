-- One row per interval of a store, in episode numbers.
-- kind: view

select wme, first_episode, first_episode + (length - 1) as last_episode, coalesce(lti, 0) as lti
from intervals_file;
