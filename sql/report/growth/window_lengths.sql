-- One row per band of lengths (1, 2 to 4, 5 to 9, 10 to 19 and so on): how many windows fall in it, and how many WMEs
-- have a window at least that long.
-- kind: table

with bands as (
    select (digit * 10 ** power)::bigint as at_least
    from (select unnest([1, 2, 5]) as digit)
    cross join (select unnest(range(10)) as power)
    where at_least <= (select episodes from run_measures)
),

longest_windows as (
    select longest from wme_costs
    where wme > 0
    union all
    select max(hi - lo + 1) as longest from windows
    where wme < 0
    group by wme
),

counted as (
    select hi - lo + 1 as length, count(*) as windows, 0 as wmes from windows
    group by length
    union all
    select longest as length, 0 as windows, count(*) as wmes from longest_windows
    group by length
),

banded as (
    select at_least, sum(windows) as windows, sum(wmes) as wmes
    from counted
    asof join bands on length >= at_least
    group by at_least
)

select
    at_least, coalesce(windows, 0)::bigint as windows,
    at_least as threshold, coalesce(sum(wmes) over (order by at_least desc), 0)::bigint as wmes
from bands
left join banded using (at_least)
order by at_least;
