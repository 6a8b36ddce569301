-- One row per run of episode numbers in $blocks evenly spread blocks of $length episodes.
-- kind: table

with blocks as (
    select 0 as subject, (block * (episodes - $length) // ($blocks - 1) + 1)::integer as lo, lo + $length - 1 as hi
    from (select unnest(range($blocks)) as block)
    cross join run_measures
),

existing as (
    select 0 as subject, lo, hi, first_episode - lo as shift from spans
)

select lo + shift as first_episode, hi + shift as last_episode from intersected('existing', 'blocks');
