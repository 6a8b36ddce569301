-- One row per WME that uses a symbol which has no value.
-- kind: view

with uses as (
    select wme, attribute as symbol from raw_wmes
    union all
    select wme, value as symbol from raw_wmes
    where wme > 0
)

select concat(wme_name(wme), ' uses symbol ', symbol, ', which has no value') as fault
from uses
anti join raw_symbols using (symbol);
