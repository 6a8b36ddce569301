-- One row per slot, which is a parent and an attribute, that has a WME among the `moves`, with the attribute's `name`.
-- kind: table

with slots as (
    select distinct parent, attribute from wmes
    semi join moves using (wme)
)

select parent, attribute, plain(string, integer, float) as name
from slots
inner join symbols on attribute = symbol;
