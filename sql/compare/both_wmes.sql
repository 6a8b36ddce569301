-- One row per WME of a history (side 1) and of its original (side -1).
-- kind: view

select 1 as side, * from wmes
union all
select -1 as side, * from original_wmes;
