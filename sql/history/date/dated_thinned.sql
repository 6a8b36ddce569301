-- One row per row of `placed`, in a run with gaps, with its first and last episode.
-- kind: view

select *, episode_of(lo, 'episodes') as first_episode, episode_of(hi, 'episodes') as last_episode from placed;
