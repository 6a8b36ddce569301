-- One row with the position of $episode, or none if it does not exist.
-- kind: table

select lo + ($episode - first_episode) as position
from spans
where $episode between first_episode and last_episode;
