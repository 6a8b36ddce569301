-- One row: the episode numbers from 1 that a run takes when it is numbered by its positions.
-- kind: view

select 1 as first_episode, max(hi) as last_episode from spans;
