-- One row per object: how long it was there, and when and as which `sighting` it was last seen by position $at.
-- `last_seen` is 0 for one that came later. It `has_seams` if one sighting follows straight on from another.
-- kind: table

with totals as materialized (
    select
        identity, count(*) as sightings, sum(hi - lo + 1)::integer as episodes, max(hi) - min(lo) + 1 as extent,
        coalesce(max(least(hi, $at)) filter (where lo <= $at), 0) as last_seen,
        coalesce(max(sighting) filter (where lo <= $at), min(sighting)) as sighting
    from sightings
    group by identity
),

seams as (
    select identity from sightings
    where
        identity in (
            select totals.identity from totals
            where totals.sightings > 1
        )
    qualify lo - 1 <= lag(hi) over (partition by identity order by lo)
)

select totals.*, identity in (select seams.identity from seams) as has_seams from totals;
