-- One row per bucket: what is stored up to its last episode, with bytes scaled by $scale; the WMEs present in that
-- episode; and the additions and removals per episode within it.
-- kind: table

with gains as (
    select
        bucket, sum(bytes) as bytes, sum(points + ranges) as intervals, sum(wmes) as wmes, sum(symbols) as symbols,
        sum(episodes) as episodes, (sum(sum(episodes)) over (order by bucket))::integer as last_position
    from path_additions
    group by bucket
),

losses as (
    select bucket_of(hi + 1, episodes, buckets) as bucket, count(*) as ended
    from intervals
    cross join run_measures
    where hi < episodes
    group by all
),

at_the_start as (
    select 0 as bucket, count(*) as initial from intervals
    where lo = 1
)

select
    bucket, episode_of(last_position, 'episodes') as episode,
    round(sum(bytes) over so_far * $scale)::bigint as bytes,
    (sum(intervals) over so_far)::bigint as intervals,
    (sum(wmes) over so_far)::bigint as wmes,
    (sum(symbols) over so_far)::bigint as symbols,
    (sum(gains.intervals - coalesce(ended, 0)) over so_far)::bigint as present,
    (gains.intervals - coalesce(initial, 0) + coalesce(ended, 0)) / gains.episodes as churn
from gains
left join losses using (bucket)
left join at_the_start using (bucket)
window so_far as (order by bucket)
order by bucket;
