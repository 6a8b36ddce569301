-- One row per run of consecutive faded episodes in a store.
-- kind: view

with numbered as (
    select episode, episode - row_number() over (order by episode) as shift from episodes_file
    where faded
)

select min(episode) as first_episode, max(episode) as last_episode
from numbered
group by shift;
