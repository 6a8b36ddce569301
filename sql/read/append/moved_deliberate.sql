-- One row per deliberate episode of a recording that follows episode $after.
-- kind: table

select lo + (episode - first_episode) + $after as episode
from deliberate
asof join spans on episode >= first_episode;
