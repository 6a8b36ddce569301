-- One row per run of consecutive episodes in a store, whose episodes are in order.

create view raw_spans as
with numbered as (
    select episode, episode - row_number() over () as shift from stored_episodes
)

select min(episode) as first_episode, max(episode) as last_episode
from numbered
group by shift;
