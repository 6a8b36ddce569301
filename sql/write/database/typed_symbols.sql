-- One row per symbol, with the engines' number for its type. A NaN has no value.
-- kind: view

select
    symbol as s_id, case when string is not null then 2 when integer is not null then 3 else 4 end as symbol_type,
    string, integer, float
from symbols
order by symbol;
