-- One row: the position of the last episode numbered $episode or less, or 0, and the position from which the episodes
-- run on unbroken up to $episode.
-- kind: table

select
    coalesce(max(hi - greatest(last_episode - $episode, 0)), 0) as covered,
    coalesce(max(if(last_episode >= $episode, lo, hi + 1)), 0) as unbroken_from
from spans
where first_episode <= $episode;
