-- One row per WME of either history.
-- kind: table

select distinct number as wme, parent, attribute, value, child from wme_numbers;
