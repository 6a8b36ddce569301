-- One row per window of a link, as an arc from its parent to its child.
-- kind: table

select parent as subject, child as target, lo, hi
from link_windows
inner join wmes using (wme)
where wme < 0 and child != 0;
