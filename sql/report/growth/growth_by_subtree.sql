-- One row per path and all below it, largest first, with bytes scaled by $scale to those of the file. What has no
-- path, such as the episode numbers, is at the top.
-- kind: table

with totals as (
    select
        coalesce(steps_of(steps), [path]) as parts,
        sum(bytes) as bytes, coalesce(sum(bytes) filter (where recent), 0) as recent_bytes
    from path_additions
    group by path, steps
),

prefixes as (
    select parts[:depth] as parts, bytes, recent_bytes
    from (select *, unnest(range(1, len(parts) + 1)) as depth from totals)
),

subtrees as (
    select
        array_to_string(parts, '') as steps,
        nullif(array_to_string(parts[:-2], ''), '') as parent_steps,
        ltrim(parts[-1], '.') as step,
        len(parts) as depth,
        sum(bytes) as bytes, sum(recent_bytes) as recent_bytes, count(*) as paths
    from prefixes
    group by parts
),

whole as (
    select
        sum(bytes) as all_bytes,
        greatest(sum(bytes) filter (where recent), 1) as all_recent_bytes,
        greatest(sum(episodes) filter (where recent), 1) as recent_episodes
    from path_additions
)

select
    if(steps[1] = '.', path_text(steps), steps) as path,
    path_text(parent_steps) as parent,
    step, depth,
    round(bytes * $scale)::bigint as bytes,
    subtrees.bytes / all_bytes as share,
    recent_bytes / all_recent_bytes as recent_share,
    (recent_bytes * $scale / recent_episodes)::double as bytes_per_episode,
    paths, steps, subtrees.bytes as modelled_bytes
from subtrees
cross join whole
order by modelled_bytes desc, depth asc, steps asc;
