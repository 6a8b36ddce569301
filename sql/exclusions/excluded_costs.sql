-- One row per candidate, path and table, with the bytes that it removes: all of a slot that it never keeps, and what
-- it cuts off for a time.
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
    inner join slot_paths using (parent, attribute)
)

select candidate, path, trees, sum(bytes) as bytes from parts
group by all;
