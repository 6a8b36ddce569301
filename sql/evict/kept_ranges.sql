-- One row per run of episode numbers that some rule keeps.
-- kind: view

with by_any_rule as (
    select 0 as subject, lo, hi from keep_reasons
),

kept as (
    select * from merged('by_any_rule', 0)
),

existing as (
    select 0 as subject, lo, hi, first_episode - lo as shift from spans
)

select lo + shift as first_episode, hi + shift as last_episode from intersected('existing', 'kept');
