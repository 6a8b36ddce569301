-- One row per episode, with the columns and the order of episodes.parquet in a store that has faded ones.
-- kind: view

select saved_episodes.*, coalesce(episode <= last_episode, false) as faded
from saved_episodes
asof left join faded_spans on episode >= first_episode
order by episode;
