-- One row per WME of a history (side 1) and of its original (side -1), with the shared numbers of its symbols.
-- kind: view

select side, wme, parent, attribute, value, child, attribute_number, value_number
from (
    select 1 as side, * from wmes
    union all
    select -1 as side, * from original_wmes
)
inner join (select side, symbol as attribute, number as attribute_number from both_symbols) using (side, attribute)
left join (select side, symbol as value, number as value_number from both_symbols) using (side, value);
