-- One row per parent, attribute and bucket, with the bytes and rows that it added. What belongs to no WME has no
-- parent, and is named as `overhead`.
-- kind: table

with added as (
    select parent, attribute, bucket, bytes, if(is_point, intervals, 0) as points, intervals - points as ranges
    from interval_costs
    union all by name
    select parent, attribute, bucket_of(since, episodes, buckets) as bucket, sum(own_bytes) as bytes, count(*) as wmes
    from wme_costs
    cross join run_measures
    group by all
    union all by name
    select parent, attribute, bucket_of(since, episodes, buckets) as bucket, sum(bytes) as bytes, count(*) as symbols
    from symbol_costs
    cross join run_measures
    group by all
    union all by name
    select
        '(episode numbers)' as overhead, bucket_of(position, episodes, buckets) as bucket,
        sum(episode_size(episode)) as bytes, count(*) as episodes
    from episodes
    cross join run_measures
    group by all
    union all by name
    select '(restarts)' as overhead, bucket_of(position, episodes, buckets) as bucket, bytes
    from restart_costs
    cross join run_measures
)

select
    parent, attribute, overhead, bucket,
    -- The first episode adds a whole working memory, so even in a run of two it is not recent.
    bucket >= (select greatest(buckets // 2, 1) from run_measures) as recent,
    coalesce(sum(columns('^(bytes|points|ranges|wmes|symbols|episodes)$')), 0)::bigint
from added
group by parent, attribute, overhead, bucket;
