-- One row per WME that is left once the second roots are repaired.
-- kind: table

select wme, parent, attribute, value, child from rooted_wmes
where wme is not distinct from survivor;
