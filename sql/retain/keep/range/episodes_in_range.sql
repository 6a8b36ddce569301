-- One row per span of the episodes from $first to $last.
-- kind: table

select lo + greatest($first - first_episode, 0) as lo, hi - greatest(last_episode - $last, 0) as hi
from spans
where first_episode <= $last and last_episode >= $first;
