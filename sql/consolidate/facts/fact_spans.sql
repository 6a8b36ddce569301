-- One row per stretch of a chosen window that is one fact of one of the `owners`. A fact is an object's identity, an
-- attribute, and a `target`: a symbol or, if `link`, the identity of the `sighting` that it leads to. `since` is where
-- the window starts.
-- kind: table

with held as not materialized (
    select wme, parent as subject, attribute, value, child, lo, hi, lo as since from chosen_windows
),

parents as (
    select node as subject, lo, hi from owners
),

owned as materialized (
    select wme, since, identity, found.attribute, value, child, found.lo, found.hi
    from intersected('held', 'parents') as found
    inner join owners on pair(cover_lo, subject) = owners.sighting
),

links as (
    select wme, since, identity, attribute, child as subject, lo, hi from owned
    where wme < 0
),

children as (
    select node as subject, lo, hi from sightings
    where node in (select links.subject from links)
)

select wme, since, identity, attribute, false as link, value::ubigint as target, null::bigint as sighting, lo, hi
from owned
where wme > 0
union all
select
    wme, since, found.identity, found.attribute, true as link, sightings.identity as target, sighting,
    found.lo, found.hi
from intersected('links', 'children') as found
inner join sightings on pair(cover_lo, subject) = sightings.sighting;
