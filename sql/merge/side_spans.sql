-- One row per span of the merged positions that one history supplies. The subject is its side.
-- kind: table

with dated as (
    select side as subject, first_episode, last_episode from sided('first_spans', 'second_spans')
)

select subject, lo, hi from clipped('dated');
