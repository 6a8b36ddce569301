-- One row per span of a WME that is `asked` of an examined stay or one of its parts. The `feature` is its path from
-- that stay.
-- kind: table

with parts as not materialized (
    select *, pair(depth, low_of(stay)) as subject from examined_parts
)

select probe, parts.kind, stay, branch, first_step, found.attribute, value, child, found.lo, found.hi, feature, naming
from intersected('asked_intervals', 'parts') as found
inner join parts on found.subject = parts.subject and found.cover_lo = parts.lo
inner join asked_slots as slot
    on
        found.subject = slot.subject and found.attribute = slot.attribute
        and parts.kind = slot.kind and parts.steps = slot.steps;
