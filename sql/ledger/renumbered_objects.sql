-- As `known_objects`: one row per object, with a last sighting in run $run moved to run $renumbered. The clock is that
-- of the history before its renumbering, whose positions are the new numbers.
-- kind: table

with dated as (
    select object, first_episode, last_episode from known_objects
    where run = $run
),

kept as (
    select object, lo, hi from clipped('dated')
)

select
    known_objects.* replace (
        if(lo is null, run, $renumbered) as run,
        coalesce(lo, first_episode) as first_episode,
        coalesce(hi, last_episode) as last_episode
    )
from known_objects
left join kept using (object);
