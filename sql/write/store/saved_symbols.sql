-- One row per symbol, with the columns and the order of a store's symbols.parquet.
-- kind: view

select
    symbol,
    type_name(string, integer) as type,
    string, integer, float
from symbols
order by type, symbol;
