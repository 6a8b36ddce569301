-- One row per stretch of one of `chosen_windows` that is one fact of one of the `owners`. A fact is an object's
-- identity, an attribute, and a `target`: a symbol or, if `link`, an identity. `since` is where the window starts.
-- kind: table

with links as (
    select wme, since, identity, attribute, child as subject, lo, hi from owned_windows
    where wme < 0
),

children as (
    select node as subject, lo, hi from sightings
    where node in (select links.subject from links)
)

select wme, since, identity, attribute, false as link, value::ubigint as target, lo, hi from owned_windows
where wme > 0
union all
select wme, since, found.identity, found.attribute, true as link, sightings.identity as target, found.lo, found.hi
from intersected('links', 'children') as found
inner join sightings on pair(cover_lo, subject) = sightings.sighting;
