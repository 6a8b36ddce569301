-- One row per chosen trial, all of which $rule keeps.
-- kind: table

select $rule as rule, lo, hi from chosen_trials;
