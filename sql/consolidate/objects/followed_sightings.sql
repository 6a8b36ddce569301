-- One row per sighting of a followed object.
-- kind: table

select sighting, identity, node, lo, hi, has_seams from sightings
inner join (select identity, has_seams from followed_objects) using (identity);
