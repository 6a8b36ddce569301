-- One row per episode.
-- kind: view

select episode as episode_id from episodes
order by episode;
