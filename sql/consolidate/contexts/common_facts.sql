-- One row per fact that holds in every episode of every context, if those come to $threshold.
-- kind: table

with counted as materialized (
    select lo, hi, sum(hi - lo + 1) over (order by lo) as upto from context_spans
),

-- How many episodes of contexts lie up to each end of a window.
ends as (
    select identity, attribute, link, target, unnest([hi, lo - 1]) as position, unnest([1, -1]) as sign
    from fact_windows
)

select identity, attribute, link, target
from ends
asof join counted on ends.position >= counted.lo
group by identity, attribute, link, target
having
    sum(sign * (upto - greatest(hi - position, 0))) = (select max(whole.upto) from counted as whole)
    and (select max(whole.upto) from counted as whole) >= $threshold;
