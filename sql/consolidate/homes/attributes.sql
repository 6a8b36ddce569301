-- One row per symbol that is an attribute, as Soar spells it and as a step of a path.
-- kind: table

select
    symbol as attribute, spelling(string, integer, float) as spelling, path_step(plain(string, integer, float)) as step
from symbols
where symbol in (select slots.attribute from slots);
