-- One row per subtree, largest first, with bytes scaled by $scale to those of the file.
-- kind: table

with whole as (
    select
        sum(bytes) as all_bytes,
        greatest(sum(bytes) filter (where recent), 1) as all_recent_bytes,
        greatest(sum(episodes) filter (where recent), 1) as recent_episodes
    from bucket_additions
)

select
    if(steps[1] = '.', path_text(steps), steps) as path,
    path_text(parent_steps) as parent,
    step, depth,
    round(bytes * $scale)::bigint as bytes,
    bytes / all_bytes as share,
    recent_bytes / all_recent_bytes as recent_share,
    (recent_bytes * $scale / recent_episodes)::double as bytes_per_episode,
    paths
from subtree_costs
cross join whole
order by subtree_costs.bytes desc, depth asc, steps asc;
