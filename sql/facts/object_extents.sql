-- One row per object that is followed: the top state, the ledger's, and those that lasted $threshold episodes, or all
-- if $everything. It says how long each was there, and when and as which `sighting` it was last seen by position $at.
-- `last_seen` is 0 for one that came later. It `has_seams` if one sighting follows straight on from another.
-- kind: table

with wanted as materialized (
    select identity from sightings
    group by identity
    having max(hi) - min(lo) + 1 >= $threshold or $everything or identity = 0
    union
    select identity from recognised_objects
),

own as materialized (
    select identity, sighting, lo, hi from sightings
    semi join wanted using (identity)
),

totals as materialized (
    select
        identity, count(*) as sightings, sum(hi - lo + 1)::integer as episodes,
        coalesce(max(least(hi, $at)) filter (where lo <= $at), 0) as last_seen,
        coalesce(max(sighting) filter (where lo <= $at), min(sighting)) as sighting
    from own
    group by identity
),

seams as (
    select identity from own
    where
        identity in (
            select totals.identity from totals
            where totals.sightings > 1
        )
    qualify lo - 1 <= lag(hi) over (partition by identity order by lo)
)

select totals.*, identity in (select seams.identity from seams) as has_seams from totals;
