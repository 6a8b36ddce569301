-- One row per threshold, with how many WMEs have a window that long.
-- kind: view

with longest_windows as (
    select longest from wme_costs
    where wme > 0
    union all
    select max(hi - lo + 1) as longest from windows
    where wme < 0
    group by wme
),

counted as (
    select longest, count(*) as wmes from longest_windows
    group by longest
)

select at_least as threshold, coalesce(sum(wmes), 0)::bigint as wmes
from length_bands
left join counted on longest >= at_least
group by at_least
order by at_least;
