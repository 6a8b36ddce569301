-- One row per operator and path that changed by the episode after its selection: the WMEs added and removed, after how
-- many selections some were added or removed, and the bytes of what was added, scaled by $scale. Operators' own WMEs
-- are left out, as every decision changes those.
-- kind: table

with slots as materialized (
    select parent, attribute, path, dense_rank() over (order by path) as path_number
    from slot_paths
    inner join symbols on attribute = symbol
    where
        parent not in (select operator_links.subject from operator_links)
        and not (parent = 0 and coalesce(string in ('operator', 'operator*'), false))
),

held as not materialized (
    select
        path_number, lo, hi,
        interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode) + if(lo = since, own_bytes, 0) as bytes
    from intervals
    inner join wme_costs using (wme)
    inner join slots using (parent, attribute)
    cross join run_measures
),

changes as (
    select path_number, lo - 1 as position, 1 as added, 0 as removed, bytes from held
    union all
    select path_number, hi as position, 0 as added, 1 as removed, 0 as bytes from held
    union all
    select path_number, since - 1 as position, 0 as added, 0 as removed, bytes from symbol_costs
    inner join slots using (parent, attribute)
),

by_selection as (
    select path_number, position, sum(added) as added, sum(removed) as removed, sum(bytes) as bytes from changes
    group by all
),

-- The selections whose outcome was recorded: the next episode exists, and is of the same trial.
applications as (
    select position, operator from selected_operators
    where
        position not in (select trial_spans.hi from trial_spans)
        and position not in (select spans.hi from spans)
),

totals as (
    select
        operator, path_number, sum(added)::bigint as added, sum(removed)::bigint as removed,
        count(*) filter (where by_selection.added > 0) as times_added,
        count(*) filter (where by_selection.removed > 0) as times_removed,
        round(sum(bytes) * $scale)::bigint as bytes
    from by_selection
    inner join applications using (position)
    group by all
)

select operator, path, added, removed, times_added, times_removed, bytes
from totals
inner join (select distinct path_number, path from slots) using (path_number)
order by operator asc, bytes desc, path asc;
