-- One row per interval of a WME of the `asked_slots`, and depth at which it is asked for.
-- kind: table

select subject, wmes.attribute, value, child, lo, hi
from (select distinct subject, attribute from asked_slots) as wanted
inner join wmes on low_of(wanted.subject) = wmes.parent and wanted.attribute = wmes.attribute
inner join examined_intervals using (wme);
