-- One row per longest run of consecutive episode numbers, with the positions lo to hi that it takes. The rows of
-- `episode_ranges` may touch or overlap.
-- kind: table

with given_ranges as (
    select 0 as subject, first_episode as lo, last_episode as hi from episode_ranges
),

counted as (
    select
        lo::integer as first_episode,
        hi::integer as last_episode,
        (sum(hi - lo + 1) over (order by lo))::integer as upto
    from merged('given_ranges', 0)
)

select first_episode, last_episode, upto - (last_episode - first_episode) as lo, upto as hi
from counted
order by first_episode;
