-- One row per run of consecutive episodes in a store, whose episodes are in order.
-- kind: view

with numbered as (
    select episode, episode - row_number() over () as shift from episodes_file
)

select min(episode) as first_episode, max(episode) as last_episode
from numbered
group by shift;
