-- One row: how many episodes there are, and the first and the last.
-- kind: view

select max(hi) as episodes, min(first_episode) as first_episode, max(last_episode) as last_episode
from spans;
