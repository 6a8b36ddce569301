-- One row per bucket, with its last episode.
-- kind: table

with counted as (
    select bucket, sum(episodes) as episodes, (sum(sum(episodes)) over (order by bucket))::integer as last_position
    from bucket_additions
    group by bucket
)

select *, episode_at(last_position) as episode from counted;
