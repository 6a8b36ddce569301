-- One row per WME and table, with the bytes of intervals that `sample_intervals` has and `filtered_intervals` lacks.
-- A position in the sample stands for $stretch of the run.
-- kind: table

with sampled as (
    select 1 as sign, wme, lo, hi from sample_intervals
    union all
    select -1 as sign, wme, lo, hi from filtered_intervals
)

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
cross join run_measures
group by all
having bytes != 0;
