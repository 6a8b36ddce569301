-- One row per deliberate episode of a store.
-- kind: view

select episode from episodes_file
where episodes_file.deliberate;
