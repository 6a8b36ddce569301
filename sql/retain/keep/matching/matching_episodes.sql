-- One row per span in which a path of `moves` ends on the value $symbol, with $context episodes either side.
-- kind: table

with wanted as (
    select symbol from symbols
    where
        case $symbol[1]
            when 's' then string = $symbol[2:]
            when 'i' then integer = try_cast($symbol[2:] as bigint)
            else float = try_cast($symbol[2:] as double)
        end
),

holding as (
    select subject, lo, hi
    from moves
    inner join wmes using (wme)
    inner join intervals using (wme)
    where included and value in (select wanted.symbol from wanted)
)

select greatest(lo - $context, 1) as lo, least(hi::bigint + $context, (select max(spans.hi) from spans)) as hi
from intersected('holding', 'led_to');
