-- One row per row of `dated` that touches an episode of a run with gaps, with lo and hi in place of its episodes.
-- kind: view

-- An as-of join sorts its input, so what lies wholly in an empty stretch of 1024 episode numbers goes first.
with occupied as materialized (
    select distinct unnest(range(first_episode >> 10, (last_episode >> 10) + 1))::integer as stretch from spans
),

nearby as (
    select * from dated
    where first_episode >> 10 != last_episode >> 10 or first_episode >> 10 in (select stretch from occupied)
)

select * from in_positions('nearby', 'spans');
