-- One row per bucket and each of the subtrees $shown, which do not overlap, with its bytes so far, scaled by $scale.
-- All else is one more, with a null path.
-- kind: table

with shown as (
    select unnest($shown::varchar[]) as subtree, generate_subscripts($shown::varchar[], 1) as series
),

members as (
    select path, subtree, series
    from (select distinct path from path_additions)
    left join shown on starts_with(ltrim(path, '.') || '.', ltrim(subtree, '.') || '.')
),

gains as (
    select series, subtree, bucket, sum(bytes) as bytes
    from path_additions
    inner join members using (path)
    group by all
)

select
    listed.subtree as path, episode,
    round(coalesce(sum(bytes) over (partition by listed.series order by buckets.bucket), 0) * $scale)::bigint as bytes
from (select distinct series, subtree from members) as listed
cross join buckets
left join gains on listed.series is not distinct from gains.series and buckets.bucket = gains.bucket
order by listed.series asc nulls last, buckets.bucket asc;
