-- One row, for the one episode.
-- kind: view

select 1 as first_episode, 1 as last_episode;
