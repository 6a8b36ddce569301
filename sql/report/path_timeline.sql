-- One row per bucket and each of the seven largest paths, with its bytes so far, scaled by $scale. The other paths
-- are one more, with a null path.
-- kind: table

with largest as (
    select path, row_number() over (order by sum(bytes) desc, path asc) as size_rank from path_additions
    group by path
),

gains as (
    select least(size_rank, 8) as series, bucket, case when size_rank < 8 then path end as label, sum(bytes) as bytes
    from path_additions
    inner join largest using (path)
    group by all
),

series_list as (
    select distinct series, label from gains
)

select
    series_list.label as path, episode,
    round(coalesce(sum(bytes) over (partition by series order by bucket), 0) * $scale)::bigint as bytes
from series_list
cross join buckets
left join gains using (series, bucket)
order by series, bucket;
