-- As `sightings`, with --smem: one row per row of `unmarked`. One that the episodes mark as just one LTI of the agent's
-- smem is that LTI, so instances of it may overlap.
-- kind: table

with marks as (
    select child as subject, lti, lo, hi
    from intervals
    inner join wmes using (wme)
    where lti != 0 and child != 0
),

nodes as (
    select node as subject, lo, hi from unmarked
),

marked as (
    select pair(cover_lo, subject) as sighting, '@' || min(lti) as name from intersected('marks', 'nodes')
    group by all
    having min(lti) = max(lti) and name in (select smem_ltis.name from smem_ltis)
)

select
    unmarked.* replace (coalesce(digest(name), identity) as identity, is_alone and name is null as is_alone)
from unmarked
left join marked using (sighting);
