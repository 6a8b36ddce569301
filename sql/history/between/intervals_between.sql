-- One row per interval that touches the positions $lo to $hi, cut to them, and counted from the first of them.
-- kind: table

select wme, greatest(lo, $lo) - $lo + 1 as lo, least(hi, $hi) - $lo + 1 as hi, lti
from intervals
where intervals.hi >= $lo and intervals.lo <= $hi;
