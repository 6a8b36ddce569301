-- One row per candidate, WME that it cuts off for a time, and table, with the bytes that this saves in the whole run.
-- `still_reached` says when each doubtful vertex is. A WME is `gone` if none of it is left in the sample.
-- kind: table

with held as materialized (
    select candidate, pair(candidate, parent) as subject, sampled_intervals.*
    from sampled_intervals
    inner join slot_fates using (parent, attribute)
    cross join candidates
    where has(doubtful, candidate)
),

balance as (
    select 1 as sign, * from held
    union all by name
    select -1 as sign, * exclude (cover_lo, cover_hi) from intersected('held', 'still_reached')
),

-- A row counts in the block in which it begins.
by_table as (
    select
        candidate, wme, parent, attribute, trees_of(wme, if(lo = hi, 'point', 'range')) as trees,
        sum(sign * (hi - lo + 1)) as episodes, min(sign) as least_sign,
        sum(
            (since >= block_lo or lo > block_lo)::integer * sign * weight
            * interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode)
        ) as bytes
    from balance
    cross join run_measures
    group by all
)

select candidate, wme, parent, attribute, trees, bytes, min(least_sign) over same = 1 as gone
from by_table
window same as (partition by candidate, wme)
qualify sum(episodes) over same > 0;
