-- One row per trial, with the new number of its first episode.
-- kind: table

select trial, episode_of(lo, 'new_episodes') as first_episode from trial_spans;
