-- One row per episode whose number is a multiple of $step.
-- kind: table

with multiples as (
    select
        lo - first_episode as shift,
        unnest(range((first_episode::bigint + $step - 1) // $step * $step, last_episode + 1, $step)) as episode
    from spans
)

select episode + shift as lo, episode + shift as hi from multiples;
