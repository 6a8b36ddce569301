-- One row per parent, attribute, bucket, and table that their intervals go to, with the bytes of those intervals.
-- kind: table

-- Most WMEs have one interval, which their own row gives, so the join's hash table has only those that recur.
with recurring as (
    select wme, parent, attribute from wme_costs
    where longest <= until - since
),

placed as (
    select wme, parent, attribute, lo, hi from intervals
    inner join recurring using (wme)
    union all
    select wme, parent, attribute, since as lo, until as hi from wme_costs
    where longest > until - since
)

select
    parent, attribute, bucket_of(lo, episodes, buckets) as bucket, sign(wme) as side, lo = hi as is_point,
    sum(interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode)) as bytes, count(*) as intervals
from placed
cross join run_measures
group by all;
