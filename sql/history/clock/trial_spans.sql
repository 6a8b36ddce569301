-- One row per trial that has an episode. Each of `trial_starts` lasts until the next, and may name episodes that are
-- gone. With none, the run is one trial.
-- kind: table

with listed as (
    select trial, first_episode from trial_starts
    union all
    select 1 as trial, 1 as first_episode
    where not exists (select 1 from trial_starts)
),

lasting as (
    select
        trial,
        if(row_number() over in_order = 1, 1, first_episode) as since,
        coalesce(lead(first_episode) over in_order - 1, 2147483646) as until
    from listed
    window in_order as (order by first_episode, trial)
),

located as (
    select
        trial,
        greatest(since, opening.first_episode)::integer as first_episode,
        least(until, closing.last_episode)::integer as last_episode,
        (opening.lo + greatest(since - opening.first_episode, 0))::integer as lo,
        (closing.hi - greatest(closing.last_episode - until, 0))::integer as hi
    from lasting
    asof join spans as opening on since <= opening.last_episode
    asof join spans as closing on until >= closing.first_episode
)

select trial::integer as trial, first_episode, last_episode, hi - lo + 1 as episodes, lo, hi from located
where lo <= hi
order by lo;
