-- The position of $episode, or no row if it does not exist.

select lo + ($episode - first_episode) as position
from spans
where $episode between first_episode and last_episode;
