-- One row per row of `placed`, in a run without gaps, with its first and last episode.
-- kind: view

select placed.*, lo + shift as first_episode, hi + shift as last_episode
from placed
cross join (select first_episode - 1 as shift from spans);
