-- As `examined`: one row per followed object that has no key, in its last episode.
-- kind: table

select
    row_number() over ()::integer as probe, followed_objects.identity, stay, followed_objects.kind,
    followed_objects.hi as lo, followed_objects.hi
from followed_objects
inner join sightings using (sighting)
where followed_objects.is_alone;
