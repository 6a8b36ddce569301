-- One row per episode that a store lists, as a range. Unlike stored_ranges, it does not trust their order.
-- kind: view

select episode as first_episode, episode as last_episode from episodes_file;
