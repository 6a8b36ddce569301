-- One row per WME, with the columns and the order of a store's wmes.parquet.
-- kind: view

select wme, parent, attribute, value, child from wmes
order by parent, attribute, wme;
