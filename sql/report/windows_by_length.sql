-- One row per band of lengths, with how many windows fall in it.
-- kind: view

with counted as (
    select hi - lo + 1 as length, count(*) as windows from windows
    group by all
),

banded as (
    select at_least, sum(windows) as windows
    from counted
    asof join length_bands on length >= at_least
    group by at_least
)

select at_least, coalesce(windows, 0)::bigint as windows
from length_bands
left join banded using (at_least)
order by at_least;
