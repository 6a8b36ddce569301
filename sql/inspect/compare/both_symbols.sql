-- One row per symbol of a history (side 1) and of its original (side -1), with a `number` that equal ones share.
-- kind: table

select *, dense_rank() over (order by string, integer, float) as number
from (
    select 1 as side, * from symbols
    union all
    select -1 as side, * from original_symbols
);
