-- As `owners`: one row per sighting of a followed object.
-- kind: table

select sighting, identity, node, lo, hi from sightings
where identity in (select followed_objects.identity from followed_objects);
