-- One row per sighting, as `joined_sightings` has it, but for two corrections. Whatever would be on two nodes at once
-- is parts, with all that is known by it, as the recording cannot tell which is which. And a node that the episodes
-- mark as just one of `own_ltis` is that LTI, of which there may be several instances.
-- kind: table

with recursive repeated as (
    select identity from joined_sightings
    group by identity
    having count(*) > 1
),

clashing as (
    select identity from joined_sightings
    semi join repeated using (identity)
    qualify lo <= lag(hi) over (partition by identity order by lo)
),

doubted (sighting) as (
    select sighting from joined_sightings
    semi join clashing using (identity)
    union
    select own.sighting from doubted
    inner join joined_sightings as own on doubted.sighting = own.parent
    where not is_loose
),

marks as (
    select node as subject, lo, hi, name from own_ltis
),

nodes as (
    select node as subject, lo, hi from joined_sightings
    where node in (select own_ltis.node from own_ltis)
),

marked as (
    select pair(cover_lo, subject) as sighting, min(name) as lti from intersected('marks', 'nodes')
    group by all
    having min(name) = max(name)
)

select
    joined_sightings.* exclude (is_loose) replace (
        case when lti is not null then 'thing' when doubted.sighting is null then sort else 'part' end as sort,
        coalesce(digest(lti), if(doubted.sighting is null, identity, sighting::ubigint)) as identity
    ),
    lti
from joined_sightings
left join doubted using (sighting)
left join marked using (sighting);
