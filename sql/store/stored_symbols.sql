-- One row per symbol of a store.
-- kind: view

select symbol, string, integer, float from symbols_file;
