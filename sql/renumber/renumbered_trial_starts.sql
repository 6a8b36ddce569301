-- One row per trial of `old_trial_spans`, which starts at the same position, under the clock's number.
-- kind: table

select trial, episode_at(lo) as first_episode from old_trial_spans;
