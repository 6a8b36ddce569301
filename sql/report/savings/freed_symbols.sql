-- One row per candidate, with the bytes of the symbols that only the WMEs which it removes use, and of all symbols.
-- One that is freed within the sample stands for others like it.
-- kind: table

with dropped as (
    select wme, bit_or(set_of(candidate)) as gone from gone_wmes
    group by wme
),

uses as (
    select attribute as symbol, kept, 0 as gone from slot_fates
    union all
    select value as symbol, kept, coalesce(gone, 0) as gone
    from wme_costs
    inner join slot_fates using (parent, attribute)
    left join dropped using (wme)
    where wme > 0
),

fates as (
    select symbol, bit_or(kept) as reached, bit_or(kept & ~gone) as used from uses
    group by symbol
),

by_fate as (
    select reached, used, if(reached != used, since, 1) as seen, sum(bytes) as bytes
    from fates
    inner join symbol_costs using (symbol)
    group by all
)

select
    candidate,
    sum(if(has(used, candidate), 0, bytes) * if(has(reached, candidate), coalesce(weight, 0), 1)) as bytes,
    sum(bytes) as whole
from by_fate
left join sampled_blocks on seen between lo and hi
cross join candidates
group by candidate;
