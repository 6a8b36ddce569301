-- Makes $rule keep the episodes in which a path that filter/forward.sql follows ends on the value $symbol
-- (its type, then its text), and $context episodes either side. Returns how many spans that is.

insert into reasons
with wanted as (
    select symbol from prior_symbols
    where
        case $symbol[1]
            when 's' then string = $symbol[2:]
            when 'i' then integer = try_cast($symbol[2:] as bigint)
            else float = try_cast($symbol[2:] as double)
        end
),

holding as (
    select key, lo, hi
    from moves
    inner join prior_wmes using (wme)
    inner join prior_intervals using (wme)
    where included and value in (select wanted.symbol from wanted)
)

select
    $rule as rule,
    greatest(lo - $context, 1) as lo,
    least(hi::bigint + $context, (select max(spans.hi) from prior_spans as spans)) as hi
from intersected('holding', 'led_to');
