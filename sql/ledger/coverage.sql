-- How many of the episodes are numbered $episode or less.

select coalesce(max(hi - greatest(last_episode - $episode, 0)), 0) as covered
from spans
where first_episode <= $episode;
