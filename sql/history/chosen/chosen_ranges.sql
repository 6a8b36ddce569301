-- One row per longest run of episode numbers at `positions`, whose rows may touch or overlap.
-- kind: table

with offered as (
    select 0 as subject, lo, hi from positions
),

chosen as (
    select lo, hi from merged('offered', 0)
)

select first_episode, last_episode from in_episodes('chosen', 'spans');
