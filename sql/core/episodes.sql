-- One row per longest run of consecutive episode numbers, with the positions lo to hi that it takes.
-- Returns how many episodes there are, and the first and the last.

create table spans as
with keyed as (
    select 0 as key, first_episode as lo, last_episode as hi from raw_spans
),

counted as (
    select
        lo::integer as first_episode,
        hi::integer as last_episode,
        (sum(hi - lo + 1) over (order by lo))::integer as upto
    from merged('keyed', 0)
)

select first_episode, last_episode, upto - (last_episode - first_episode) as lo, upto as hi
from counted
order by first_episode;

select max(hi) as episodes, min(first_episode) as first_episode, max(last_episode) as last_episode
from spans;
