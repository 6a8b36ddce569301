-- As `symbols`: one row per symbol of the ledger.
-- kind: table

with spelt as (
    select attribute as spelling from known_facts
    union
    select value as spelling from known_facts
    where not link
)

select
    row_number() over (order by spelling)::integer as symbol, spelling as word,
    case when spelling[1] = '|' then regexp_replace(spelling[2:-2], '(?s)\\(.)', '\1', 'g') end as string,
    case when regexp_full_match(spelling, '-?[0-9]+') then spelling::bigint end as integer,
    case when string is null and integer is null then spelling::double end as float
from spelt;
