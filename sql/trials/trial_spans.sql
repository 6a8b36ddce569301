-- One row per trial that has an episode, with its positions. Each of `trial_starts(trial, first_episode)` lasts until
-- the next, and may name episodes that are gone.
-- kind: table

with dated as (
    select
        trial,
        if(row_number() over in_order = 1, 1, trial_starts.first_episode) as first_episode,
        coalesce(lead(trial_starts.first_episode) over in_order - 1, 2147483646) as last_episode
    from trial_starts
    window in_order as (order by trial_starts.first_episode, trial)
),

nonempty as (
    select * from dated
    where first_episode <= last_episode
)

select trial::integer as trial, lo::integer as lo, hi::integer as hi from clipped('nonempty')
order by lo;
