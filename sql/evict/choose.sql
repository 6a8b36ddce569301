-- One row per run of episodes that some rule keeps. Returns how many episodes that is.

create or replace table chosen as
with keyed as (
    select 0 as key, lo, hi from reasons
),

kept as (
    select * from merged('keyed', 0)
),

existing as (
    select 0 as key, lo, hi, first_episode - lo as shift from prior_spans
)

select lo + shift as first_episode, hi + shift as last_episode from intersected('existing', 'kept');

select sum(last_episode - first_episode + 1) as episodes from chosen;
