-- One row: the bytes that a filter saves, and the paths that lose some. `moves` has what the filter can ever
-- keep. What it cuts off only for a time shows between sample_intervals and trial_intervals, and is
-- multiplied by $stretch.

with kept as materialized (
    select distinct parent, attribute from prior_wmes
    where wme in (select moves.wme from moves)
),

sampled as (
    select 1 as sign, wme, lo, hi from sample_intervals
    union all
    select -1 as sign, wme, lo, hi from trial_intervals
),

cut_intervals as materialized (
    select
        wme, trees_of(wme, case when lo = hi then 'point' else 'range' end) as trees,
        sum(
            sign
            * interval_size(
                wme, lo * $stretch, (lo * $stretch) + (hi - lo), shift, points_an_episode, ranges_an_episode
            )
        )
            as bytes
    from sampled
    cross join extent
    group by all
    having bytes != 0
),

cut_wmes as materialized (
    select wme, parent, attribute, own_bytes, wme not in (select trial.wme from trial_intervals as trial) as gone
    from wme_costs
    semi join cut_intervals using (wme)
    semi join kept using (parent, attribute)
),

lost as materialized (
    select parent, attribute, trees, bytes from slot_costs
    anti join kept using (parent, attribute)
    union all
    select parent, attribute, trees, bytes * $stretch as bytes from cut_intervals
    inner join cut_wmes using (wme)
    union all
    select parent, attribute, trees_of(wme, 'own') as trees, own_bytes * $stretch as bytes from cut_wmes
    where gone
),

-- A symbol goes only with the last WME that uses it, so the first must have gone.
orphaned as materialized (
    select symbol, bytes from symbol_costs
    where
        symbol not in (select kept.attribute from kept)
        and (
            (parent, attribute) not in (select (kept.parent, kept.attribute) from kept)
            or (parent, attribute) in (select (cut.parent, cut.attribute) from cut_wmes as cut)
        )
),

still_used as (
    select value as symbol from wme_costs
    semi join kept using (parent, attribute)
    where wme > 0 and wme not in (
        select cut.wme from cut_wmes as cut
        where cut.gone
    )
),

freed as (
    select coalesce(sum(bytes), 0) as bytes from orphaned
    anti join still_used using (symbol)
),

by_trees as (
    select paged(whole, trees) - paged(whole - part, trees) as bytes
    from (
        select trees, sum(bytes) as whole from slot_costs
        group by trees
    )
    inner join (
        select trees, sum(bytes) as part from lost
        group by trees
    ) using (trees)
),

by_path as (
    select path, sum(bytes) as bytes from lost
    inner join slots using (parent, attribute)
    group by path
)

select
    coalesce((select sum(by_trees.bytes) from by_trees), 0)::double + (select freed.bytes from freed) as saved,
    list(path order by bytes desc, path asc) as paths
from by_path;
