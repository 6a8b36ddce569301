-- One row per band of window lengths: 1, 2 to 4, 5 to 9, 10 to 19 and so on.

create temp table bands as
select (digit * 10 ** power)::bigint as at_least
from (select unnest([1, 2, 5]) as digit)
cross join (select unnest(range(10)) as power)
where at_least <= (select max(hi) from spans);

with counted as (
    select hi - lo + 1 as length, count(*) as windows from windows
    group by all
),

banded as (
    select at_least, sum(windows) as windows
    from counted
    asof join bands on length >= at_least
    group by at_least
)

select at_least, coalesce(windows, 0)::bigint as windows
from bands
left join banded using (at_least)
order by at_least;
