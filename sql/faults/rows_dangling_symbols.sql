-- One row per WME that uses a symbol which has no value.

with uses as (
    select wme, attribute as symbol from wmes
    union all
    select wme, value as symbol from wmes
    where wme > 0
)

select concat(wme_name(wme), ' uses symbol ', symbol, ', which has no value') as fault
from uses
anti join symbols using (symbol);
