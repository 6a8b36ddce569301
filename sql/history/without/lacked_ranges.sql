-- One row per longest run of episode numbers that `spans` has and `ranges` lacks. No two of those may overlap.
-- kind: table

with bounds as (
    select lo, hi from in_positions('ranges', 'spans')
    union all
    select max(hi) + 1 as lo, null as hi from spans
),

lacking as (
    select coalesce(lag(bounds.hi) over (order by bounds.lo), 0) + 1 as lo, bounds.lo - 1 as hi from bounds
)

select first_episode, last_episode from in_episodes('lacking', 'spans');
