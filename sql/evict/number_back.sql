-- The prior's episodes, under the old numbers that the map $file gives. Later ones follow on from its last.

create table raw_spans as
with map as (
    select old_episode::integer as old_episode, new_episode::integer as new_episode from read_csv($file)
),

numbers as (
    select unnest(range(first_episode, last_episode + 1)) as episode from prior_spans
)

select old_episode + (episode - new_episode) as first_episode, first_episode as last_episode
from numbers
asof join map on episode >= new_episode;
