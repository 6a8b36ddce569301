-- One row per episode, in order. Its kind sorts it after the wme_changes that lead to it.
-- kind: view

select position, 2 as kind, episode from episodes
order by position;
