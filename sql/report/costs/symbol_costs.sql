-- One row per symbol, whose bytes are charged to the WME that used it first.
-- kind: table

with uses as (
    select attribute as symbol, min(since) as since, parent, attribute from wme_costs
    group by parent, attribute
    union all
    select value as symbol, since, parent, attribute from wme_costs
    where wme > 0
),

-- The least of three numbers packed in one is found in half the time of the least of a struct.
first_uses as (
    select symbol, min((since::hugeint << 64) + pair(parent, attribute)) as first_use from uses
    group by symbol
)

select
    symbol, low_of(first_use >> 64) as since, low_of(first_use >> 32) as parent, low_of(first_use) as attribute,
    symbol_size(
        symbol, case when integer is not null then width(abs(integer::double)) else coalesce(strlen(string), 8) end
    )
        as bytes
from first_uses
inner join symbols using (symbol);
