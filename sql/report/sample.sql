-- $blocks evenly spread runs of $length episodes.

create or replace table sampled as
with blocks as (
    select 0 as key, (block * (episodes - $length) // ($blocks - 1) + 1)::integer as lo, lo + $length - 1 as hi
    from (select unnest(range($blocks)) as block)
    cross join extent
),

existing as (
    select 0 as key, lo, hi, first_episode - lo as shift from spans
)

select lo + shift as first_episode, hi + shift as last_episode from intersected('existing', 'blocks');
