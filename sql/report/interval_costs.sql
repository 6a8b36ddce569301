-- One row per parent, attribute, bucket, and table that their intervals go to, with the bytes of those intervals.
-- kind: table

select
    parent, attribute, bucket_of(lo, episodes, buckets) as bucket, sign(wme) as side, lo = hi as is_point,
    sum(interval_size(wme, lo, hi, shift, points_an_episode, ranges_an_episode)) as bytes, count(*) as intervals
from intervals
inner join wmes using (wme)
cross join run_measures
group by all;
