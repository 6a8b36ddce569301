-- One row per path and all below it, largest first, with those of its bytes that are in `used_slots`. A node that
-- several paths reach counts under the one that it is reported by, whichever the agent takes.
-- kind: table

with costs as (
    select parent, attribute, bytes from slot_costs
    union all
    select parent, attribute, bytes from symbol_costs
),

by_path as (
    select steps_of(steps) as parts, sum(bytes) as bytes
    from costs
    semi join used_slots using (parent, attribute)
    inner join slot_paths using (parent, attribute)
    group by steps
),

used as (
    select array_to_string(parts[:depth], '') as steps, sum(bytes) as used_bytes
    from (select *, unnest(range(1, len(parts) + 1)) as depth from by_path)
    group by all
),

shares as (
    select *, least(coalesce(used_bytes, 0) / modelled_bytes, 1)::double as usable_share
    from growth_by_subtree
    left join used using (steps)
    where starts_with(steps, '.') and modelled_bytes > 0
)

select path, parent, bytes, share, round(bytes * usable_share)::bigint as usable_bytes, usable_share from shares
order by bytes desc, depth asc, path asc;
