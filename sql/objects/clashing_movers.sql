-- As `strays`: one row per stay that moves and has a sighting that clashes.
-- kind: table

select distinct stay from identified_sightings
semi join clashing_sightings using (sighting)
where stay in (
    select homes.stay from homes
    where homes.moves
);
