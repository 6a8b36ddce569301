-- One row: the bytes that a filter saves, and the paths that lose some.
-- kind: view

with freed as (
    select coalesce(sum(bytes), 0) as bytes from freed_symbols
),

by_trees as (
    select paged(whole, trees) - paged(whole - part, trees) as bytes
    from (
        select trees, sum(bytes) as whole from slot_costs
        group by trees
    )
    inner join (
        select trees, sum(bytes) as part from excluded_costs
        group by trees
    ) using (trees)
),

by_path as (
    select path, sum(bytes) as bytes from excluded_costs
    inner join slot_paths using (parent, attribute)
    group by path
)

select
    coalesce((select sum(by_trees.bytes) from by_trees), 0)::double + (select freed.bytes from freed) as saved,
    list(path order by bytes desc, path asc) as paths
from by_path;
