-- One row per object of the ledger, with its identity in this input. If the ledger last saw it in run $family, and the
-- input still has that episode, less $shift, at position $trusted or later, it `is_in_view`, and is whatever its node
-- is there. Otherwise it keeps the identity that it had. Of several with one identity, all but one are doubles.
-- kind: table

with dated as (
    select object, node as subject, low_of(seen) - $shift as first_episode, low_of(seen) - $shift as last_episode
    from known_objects
    where high_of(seen) = $family and identity is not null
),

moments as materialized (
    select object, subject, lo, hi from in_positions('dated', 'spans')
    where hi >= $trusted
),

nodes as (
    select node as subject, lo, hi from sightings
    where sort != 'part' and node in (select moments.subject from moments)
),

anchored as (
    select object, identity as found
    from intersected('moments', 'nodes')
    inner join sightings on pair(cover_lo, subject) = sightings.sighting
),

claims as (
    select
        object, coalesce(found, identity) as claimed,
        row_number() over (
            partition by claimed order by is_numbered(object) desc, identity = claimed desc, seen desc, object asc
        ) > 1 and claimed is not null as is_double
    from known_objects
    left join anchored using (object)
)

select
    object, if(is_double, null, claimed) as identity, is_double,
    object in (select moments.object from moments) as is_in_view
from claims;
