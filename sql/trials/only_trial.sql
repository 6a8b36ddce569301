-- One row: the `trial_starts` of a run that shows no restart.
-- kind: view

select 1 as trial, 1 as first_episode;
