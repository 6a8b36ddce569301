-- One row per symbol, as Soar spells it and as a step of a path.
-- kind: view

select
    symbol,
    spelling(string, integer, float) as spelling,
    path_step(plain(string, integer, float)) as step
from symbols;
