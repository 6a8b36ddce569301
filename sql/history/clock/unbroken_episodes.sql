-- One row per episode of a run without gaps, with its position.
-- kind: view

select (episode - first_episode + 1)::integer as position, episode::integer as episode
from (select first_episode, unnest(range(first_episode, last_episode + 1)) as episode from spans);
