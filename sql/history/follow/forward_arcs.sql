-- One row per interval in which a move leads from one vertex to another.
-- kind: table

select subject, target, lo, hi
from intervals
inner join moves using (wme)
where wme < 0 and target is not null;
