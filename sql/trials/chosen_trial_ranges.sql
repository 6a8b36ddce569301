-- One row per run of episode numbers in a chosen trial.
-- kind: table

select first_episode, last_episode from trial_ranges
semi join chosen_trials using (trial);
