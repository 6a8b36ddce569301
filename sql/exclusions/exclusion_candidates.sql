-- One row per exclusion to try: the path that suggests it, the filter, the name that an engine would take, and
-- whether it names any link. These are the five largest paths, and the two largest subtrees whose links come and go.
-- None is under $least bytes.
-- kind: table

with totals as (
    select
        path, sum(bucket_additions.bytes) as bytes,
        sum(points + ranges) > 2 * sum(wmes) or sum(wmes) filter (where recent) > 0 as churns
    from bucket_additions
    inner join slot_paths using (parent, attribute)
    group by path
),

described as materialized (
    select
        path, any_value(steps) as steps, bool_or(has_links) as has_links,
        case min(name) when 'operator*' then 'operator' else min(name) end as name
    from slot_paths
    where steps is not null
    group by path
),

sized as materialized (
    select * from described
    inner join totals using (path)
),

branches as (
    select * from sized
    where has_links and (churns or name = 'operator')
    order by bytes desc, path asc
    limit 100
),

offered as (
    (
        select path, name, bytes from sized
        order by bytes desc, path asc
        limit 5
    )
    union all
    (
        select branches.path, branches.name, sum(sized.bytes) as bytes
        from branches
        inner join sized on starts_with(sized.steps || '.', branches.steps || '.')
        group by all
        order by bytes desc, branches.path asc
        limit 2
    )
)

select
    first(path order by bytes desc, path asc) as path,
    coalesce(path_step(name), offered.path) as pattern,
    name,
    name is null or name in (
        select linking.name from described as linking
        where linking.has_links
    ) as cuts_links
from offered
where bytes >= $least
group by pattern, name
order by pattern;
