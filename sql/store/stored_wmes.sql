-- One row per WME of a store.
-- kind: view

select wme, parent, attribute, value, child from wmes_file;
