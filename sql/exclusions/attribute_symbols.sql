-- One row per symbol that is an attribute.
-- kind: view

select * from symbols
where symbol in (select slot_paths.attribute from slot_paths);
