-- One row per candidate: the bytes of the rows that it removes, what that saves in a file of whole pages, and the
-- paths that lose some.
-- kind: table

with by_fate as (
    select path, trees, kept, sum(bytes) as bytes from slot_costs
    inner join slot_fates using (parent, attribute)
    group by all
),

for_a_time as (
    select candidate, parent, attribute, trees, bytes from cut_interval_costs
    union all
    select candidate, parent, attribute, trees_of(wme, 'own') as trees, bytes from gone_wmes
),

parts as (
    select candidate, by_fate.path, trees, bytes from by_fate
    cross join candidates
    where not has(kept, candidate)
    union all
    select candidate, path, trees, bytes from for_a_time
    inner join slot_fates using (parent, attribute)
),

-- All of a slot that a candidate never keeps, and what it cuts off for a time.
excluded_costs as materialized (
    select candidate, path, trees, sum(bytes) as bytes from parts
    group by all
),

by_trees as (
    select candidate, trees, whole, part
    from (
        select trees, sum(bytes) as whole from slot_costs
        group by trees
    )
    inner join (
        select candidate, trees, sum(bytes) as part from excluded_costs
        group by all
    ) using (trees)
    union all
    select candidate, 3 as trees, whole, bytes as part from freed_symbols
),

savings as (
    select candidate, sum(part) as row_bytes, sum(paged(whole, trees) - paged(whole - part, trees)) as saved_bytes
    from by_trees
    group by candidate
),

-- Rounded, or the order in which floats were summed would decide between equal paths.
losers as (
    select candidate, list(path order by bytes desc, path asc) as paths
    from (
        select candidate, path, round(sum(bytes)) as bytes from excluded_costs
        group by all
    )
    group by candidate
)

select
    path, pattern, round(row_bytes)::bigint as row_bytes, greatest(round(saved_bytes)::bigint, 0) as saved_bytes,
    coalesce(paths, []) as paths
from candidates
inner join savings using (candidate)
left join losers using (candidate)
order by saved_bytes desc, candidate asc;
