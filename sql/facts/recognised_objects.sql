-- One row per object of the ledger, with its identity in this input. That is the identity of the sighting that has its
-- node in its last episode, if run $run still has that episode at position $trusted or later, or else the one that it
-- had. Of several with one identity, all but one are doubles.
-- kind: table

with dated as (
    select object, node as subject, first_episode, last_episode from known_objects
    where run = $run and node != 0
),

moments as (
    select object, subject, hi as lo, hi from clipped('dated')
    where hi >= $trusted
),

nodes as (
    select node as subject, lo, hi from sightings
    where node in (select moments.subject from moments)
),

anchored as (
    select object, identity
    from intersected('moments', 'nodes')
    inner join sightings on pair(cover_lo, subject) = sightings.sighting
),

claims as (
    select
        object, coalesce(anchored.identity, known_objects.identity) as identity,
        row_number() over (
            partition by coalesce(anchored.identity, known_objects.identity)
            order by
                is_numbered(object) desc, known_objects.identity is null asc, anchored.identity is null asc,
                recency desc, object asc
        ) as turn
    from known_objects
    left join anchored using (object)
)

select object, case when turn = 1 then identity end as identity, turn > 1 and claims.identity is not null as is_double
from claims;
