-- One row per trial and run of consecutive episode numbers in it.
-- kind: table

with trials as (
    select trial, lo, hi from trial_spans
)

select trial, first_episode, last_episode from in_episodes('trials', 'spans');
