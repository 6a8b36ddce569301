-- One row per run of episode numbers that `spans` has and `other_spans` lacks.
-- kind: table

with bounds as (
    select first_episode, last_episode from other_spans
    union all
    select max(last_episode) + 1 as first_episode, null as last_episode from spans
    having max(last_episode) > (select max(theirs.last_episode) from other_spans as theirs)
),

between_spans as materialized (
    select 0 as subject, coalesce(lag(last_episode) over (order by first_episode), 0) + 1 as lo, first_episode - 1 as hi
    from bounds
),

lacking as (
    select * from between_spans
    where lo <= hi
),

existing as (
    select 0 as subject, first_episode as lo, last_episode as hi from spans
)

select lo as first_episode, hi as last_episode from intersected('existing', 'lacking');
