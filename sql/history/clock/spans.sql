-- One row per longest run of consecutive episode numbers, with the positions lo to hi that it takes. The rows of
-- `ranges` may touch or overlap.
-- kind: table

with given as (
    select 0 as subject, first_episode as lo, last_episode as hi from ranges
),

counted as (
    select lo as first_episode, hi as last_episode, sum(hi - lo + 1) over (order by lo) as upto from merged('given', 0)
)

select
    first_episode::integer as first_episode, last_episode::integer as last_episode,
    (upto - (last_episode - first_episode))::integer as lo, upto::integer as hi
from counted
order by first_episode;
