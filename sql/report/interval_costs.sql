-- One row per parent, attribute, bucket, and table that their intervals go to, with the bytes of those intervals.
-- kind: table

-- Sized before the join, so that its hash table, which has a row for each WME, need not carry the measures.
with sized as (
    select
        wme, bucket_of(lo, episodes, buckets) as bucket, lo = hi as is_point,
        interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode) as size
    from intervals
    cross join run_measures
)

select parent, attribute, bucket, sign(wme) as side, is_point, sum(size) as bytes, count(*) as intervals
from sized
inner join wmes using (wme)
group by all;
