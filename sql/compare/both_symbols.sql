-- One row per symbol of a history (side 1) and of its original (side -1).
-- kind: view

select 1 as side, * from symbols
union all
select -1 as side, * from original_symbols;
