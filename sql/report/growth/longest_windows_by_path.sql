-- One row per window among the 40 longest of its path, for 20 paths. Paths that change come first, as a value that
-- is simply always there shows little.
-- kind: view

with lanes as materialized (
    select path, max(longest) as longest, min(longest) < max(longest) // 2 as changes
    from wme_costs
    inner join slot_paths using (parent, attribute)
    group by path
    having max(longest) >= least(10, (select episodes from run_measures))
    order by changes desc, longest desc, path asc
    limit 20
),

long_wmes as (
    select wme, path, lanes.longest
    from wme_costs
    inner join slot_paths using (parent, attribute)
    inner join lanes using (path)
    where 4 * wme_costs.longest >= lanes.longest
    -- By one number, DuckDB finds the first rows without a sort.
    qualify row_number() over (partition by path order by pair(wme_costs.longest, -wme) desc) <= 40
),

chosen as (
    select path, longest, lo, hi
    from windows
    inner join long_wmes using (wme)
    where 4 * (hi - lo + 1) >= longest
    qualify row_number() over (partition by path order by hi - lo desc, lo asc, wme asc) <= 40
)

select path, episode_of(lo, 'episodes') as first_episode, episode_of(hi, 'episodes') as last_episode
from chosen
group by path, longest, lo, hi
order by longest desc, path asc, lo asc, hi asc;
