-- One row per run of consecutive episode numbers that exist and are faded, with its positions. The rows of
-- `faded_marks` may touch or overlap, and may name episodes that are gone.
-- kind: table

with marks as (
    select 0 as subject, lo, hi from in_positions('faded_marks', 'spans')
),

marked as (
    select lo::integer as lo, hi::integer as hi from merged('marks', 0)
)

select first_episode, last_episode, lo, hi from in_episodes('marked', 'spans')
order by lo;
