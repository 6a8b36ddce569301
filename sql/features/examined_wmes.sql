-- One row per span of a WME that is `asked` of an examined stay or one of its parts. The `feature` is its path from
-- that stay.
-- kind: table

with parts as materialized (
    select *, pair(depth, low_of(stay)) as subject from examined_parts
),

asked_slots as materialized (
    select distinct
        subject, kind, holders.steps, attribute, holders.steps || '.' || step as feature, naming_of(step) as naming
    from (select distinct subject, low_of(stay) as node, kind, steps from parts) as holders
    inner join slots using (node)
    inner join attributes using (attribute)
    inner join asked using (kind)
    where starts_with(holders.steps || '.' || step || '.', asked.steps || '.')
),

held as materialized (
    select subject, wmes.attribute, value, child, lo, hi
    from (select distinct subject, attribute from asked_slots) as wanted
    inner join wmes on low_of(wanted.subject) = wmes.parent and wanted.attribute = wmes.attribute
    inner join examined_intervals using (wme)
)

select probe, parts.kind, stay, branch, first_step, found.attribute, value, child, found.lo, found.hi, feature, naming
from intersected('held', 'parts') as found
inner join parts on found.subject = parts.subject and found.cover_lo = parts.lo
inner join asked_slots as slot
    on
        found.subject = slot.subject and found.attribute = slot.attribute
        and parts.kind = slot.kind and parts.steps = slot.steps;
