-- As `kept_apart`: one row per sighting of an object that would be on two nodes at once. A key from
-- a sample, a ledger or a user can fail so, and then the recording cannot tell which sighting is of which thing.
-- kind: table

with repeated as (
    select identity from identified_sightings
    group by identity
    having count(*) > 1
),

clashing as (
    select identity from identified_sightings
    semi join repeated using (identity)
    qualify lo <= lag(hi) over (partition by identity order by lo)
)

select sighting from identified_sightings
semi join clashing using (identity);
