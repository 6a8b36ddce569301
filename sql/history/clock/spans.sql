-- One row per longest run of consecutive episode numbers, with the positions lo to hi that it takes. The rows of
-- `ranges` may touch or overlap.
-- kind: table

with openings as (
    select
        first_episode,
        max(last_episode) over (order by first_episode rows between unbounded preceding and 1 preceding) as before,
        max(last_episode) over () as last_of_all
    from ranges
    qualify before is null or first_episode - 1 > before
),

runs as (
    select first_episode, coalesce(lead(before) over (order by first_episode), last_of_all) as last_episode
    from openings
),

counted as (
    select *, sum(last_episode - first_episode + 1) over (order by first_episode) as upto from runs
)

select
    first_episode::integer as first_episode, last_episode::integer as last_episode,
    (upto - (last_episode - first_episode))::integer as lo, upto::integer as hi
from counted
order by first_episode;
