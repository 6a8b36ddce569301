-- One row per trial of a recording that follows episode $after and trial $after_trial.
-- kind: table

select $after_trial + row_number() over (order by lo) as trial, lo + $after as first_episode from trial_spans;
