-- One row per symbol: `symbols` as users query it.
-- kind: view

select
    symbol,
    type_name(string, integer) as type,
    string, integer, float,
    plain(string, integer, float) as text,
    spelling(string, integer, float) as spelling,
    path_step(plain(string, integer, float)) as step
from symbols;
