-- One row per slot, which is a parent and an attribute, bucket, and table that its rows go to, with the bytes and
-- the rows that it added there.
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
),

by_table as (
    select
        parent, attribute, bucket_of(lo, episodes, buckets) as bucket, sign(wme) as side, lo = hi as is_point,
        sum(interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode)) as bytes, count(*) as intervals
    from placed
    cross join run_measures
    group by all
)

select
    parent, attribute, bucket, trees_of(side, if(is_point, 'point', 'range')) as trees,
    bytes, if(is_point, intervals, 0) as points, intervals - points as ranges, 0 as wmes
from by_table
union all
select
    parent, attribute, bucket_of(since, episodes, buckets) as bucket, trees_of(wme, 'own') as trees,
    sum(own_bytes) as bytes, 0 as points, 0 as ranges, count(*) as wmes
from wme_costs
cross join run_measures
group by all;
