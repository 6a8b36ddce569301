-- One row per trial of a recording that follows episode $after and the trials of `earlier_trials`.
-- kind: table

select
    (select max(earlier_trials.trial) from earlier_trials) + row_number() over (order by lo) as trial,
    lo + $after as first_episode
from trial_spans;
