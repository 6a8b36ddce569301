-- One row per interval of a move that meets no inclusion, reversed. A walk along these finds when a vertex leads on
-- to one.
-- kind: table

select target as subject, moves.subject as target, lo, hi
from intervals
inner join moves using (wme)
where wme < 0 and not included;
