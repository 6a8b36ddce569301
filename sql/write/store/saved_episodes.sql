-- One row per episode, with the columns and the order of a store's episodes.parquet.
-- kind: view

select
    episode,
    episode in (select deliberate.episode from deliberate) as deliberate,
    trial,
    episode in (select unnest(range(first_episode, last_episode + 1))::integer from faded_spans) as faded
from (select trial, unnest(range(first_episode, last_episode + 1))::integer as episode from trial_ranges)
order by episode;
