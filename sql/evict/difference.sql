-- One row per run of episodes that `prior` has and `other` lacks. Returns how many episodes that is.

create table difference as
with bounds as (
    select first_episode, last_episode from other_spans
    union all
    select max(last_episode) + 1 as first_episode, null as last_episode from prior_spans
    having max(last_episode) > (select max(theirs.last_episode) from other_spans as theirs)
),

between_spans as materialized (
    select 0 as key, coalesce(lag(last_episode) over (order by first_episode), 0) + 1 as lo, first_episode - 1 as hi
    from bounds
),

lacking as (
    select * from between_spans
    where lo <= hi
),

existing as (
    select 0 as key, first_episode as lo, last_episode as hi from prior_spans
)

select lo as first_episode, hi as last_episode from intersected('existing', 'lacking');

select coalesce(sum(last_episode - first_episode + 1), 0) as episodes from difference;
