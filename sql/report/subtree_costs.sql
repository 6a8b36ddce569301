-- One row per path and all below it, with their bytes. What has no path, such as the episode numbers, is at the top.
-- kind: table

with totals as (
    select
        coalesce(regexp_extract_all(steps, '(?s)\.(?:[^.|]+|\|(?:[^|\\]|\\.)*\|)'), [path]) as parts,
        sum(bytes) as bytes, coalesce(sum(bytes) filter (where recent), 0) as recent_bytes
    from path_additions
    group by path, steps
),

prefixes as (
    select parts[:depth] as parts, bytes, recent_bytes
    from (select *, unnest(range(1, len(parts) + 1)) as depth from totals)
)

select
    array_to_string(parts, '') as steps,
    nullif(array_to_string(parts[:-2], ''), '') as parent_steps,
    ltrim(parts[-1], '.') as step,
    len(parts) as depth,
    sum(bytes) as bytes, sum(recent_bytes) as recent_bytes, count(*) as paths
from prefixes
group by parts;
