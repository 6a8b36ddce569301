-- One row per episode, with its number before and after renumbering.
-- kind: view

select episode as old_episode, position as new_episode from episodes
order by position;
