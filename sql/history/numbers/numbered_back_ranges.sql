-- One row per episode, under the old number that the map in $file gives. Later ones follow on from its last.
-- kind: table

with map as (
    select old_episode::integer as old_episode, new_episode::integer as new_episode from read_csv($file)
)

select old_episode + (episode - new_episode) as first_episode, first_episode as last_episode
from episodes
asof join map on episode >= new_episode;
