-- One row per trial of either history.
-- kind: table

select trial, min(first_episode) as first_episode from sided('first_public_trials', 'second_public_trials')
group by trial;
