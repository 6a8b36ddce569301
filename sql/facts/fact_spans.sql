-- One row per stretch of one of `chosen_windows` that is one fact of one of the `owners`. A fact is an object's
-- identity, an attribute, and a `target`: a symbol or, if `link`, an identity. `since` is where the window starts.
-- A fleeting member stands as targets that are each too short for $threshold, and so show only what its set held.
-- kind: table

with links as (
    select wme, since, identity, attribute, child as subject, lo, hi from owned_windows
    where wme < 0
),

stand_ins as (
    select low_of(stay) as subject, unnest(range(high_of(stay), hi + 1, $threshold - 1)) as lo, hi from fleeting_stays
    where is_member and subject in (select links.subject from links)
),

children as (
    select node as subject, lo, hi from sightings
    where node in (select links.subject from links)
    union all
    select subject, lo::integer as lo, least(lo + $threshold - 2, hi)::integer as hi from stand_ins
)

select wme, since, identity, attribute, false as link, value::ubigint as target, lo, hi from owned_windows
where wme > 0
union all
select
    wme, since, found.identity, found.attribute, true as link,
    coalesce(sightings.identity, pair(cover_lo, subject)::ubigint) as target, found.lo, found.hi
from intersected('links', 'children') as found
left join sightings on pair(cover_lo, subject) = sightings.sighting;
