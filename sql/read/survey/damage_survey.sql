-- One row on the health of the rows as read. The engines number symbols and WMEs without holes, so comparing counts
-- and bounds can mostly rule out a dangling reference without a join.
-- kind: view

with held_symbols as (
    select count(*) as total, min(symbol) as least_id, max(symbol) as most_id from raw_symbols
),

held_wmes as (
    select
        count(*) as total,
        least(min(wme), 0) as least_id,
        greatest(max(wme), 0) as most_id,
        coalesce(least(min(parent), min(child)), 0) as least_node,
        least(min(attribute), min(value)) as least_symbol,
        greatest(max(attribute), max(value)) as most_symbol,
        count(*) filter (where parent is null or attribute is null or coalesce(value, child) is null) as incomplete
    from raw_wmes
),

held_intervals as (
    select min(wme) as least_wme, max(wme) as most_wme from raw_intervals
),

odd_intervals as (
    select
        count(*) filter (where wme = 0) as unnumbered,
        count(*) filter (where last_episode < first_episode) as inverted,
        count(*) filter (where wme is null or first_episode is null) as incomplete
    from raw_intervals
    where wme = 0 or last_episode < first_episode or wme is null or first_episode is null
)

select
    w.incomplete + odd.incomplete as incomplete,
    odd.inverted,
    w.least_node,
    coalesce(
        s.total != s.most_id - s.least_id + 1 or w.least_symbol < s.least_id or w.most_symbol > s.most_id, true
    ) as symbols_may_dangle,
    w.total != w.most_id - w.least_id or i.least_wme < w.least_id or i.most_wme > w.most_id
    or odd.unnumbered > 0 as wmes_may_be_missing
from held_symbols as s
cross join held_wmes as w
cross join held_intervals as i
cross join odd_intervals as odd;
