-- One row per episode, with the columns and the order of a store's episodes.parquet.
-- kind: view

select episode, episode in (select deliberate.episode from deliberate) as deliberate
from episodes
order by episode;
