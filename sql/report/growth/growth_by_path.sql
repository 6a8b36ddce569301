-- One row per path, largest first, with bytes scaled by $scale to those of the file.
-- kind: table

with totals as (
    select
        path, sum(bytes) as bytes, coalesce(sum(bytes) filter (where recent), 0) as recent_bytes,
        sum(points + ranges)::bigint as intervals, sum(wmes)::bigint as wmes, sum(symbols)::bigint as symbols
    from path_additions
    group by path
),

numbered_paths as (
    select
        parent, attribute, dense_rank() over (order by path) as number, path,
        count(*) over (partition by path) = 1 as is_one_slot
    from slot_paths
),

owners as (
    select path, number, count(distinct parent) as parents from numbered_paths
    group by all
),

-- The values of one slot are distinct already.
variety as (
    select
        number,
        count(value) filter (where is_one_slot) + count(distinct if(is_one_slot, null, value)) as distinct_values
    from wme_costs
    inner join numbered_paths using (parent, attribute)
    group by number
)

select
    path,
    case
        when parents is null then 'overhead'
        when intervals <= 2 * parents and parents > 2 and recent_bytes > bytes / 4 then 'accumulates'
        when intervals <= 2 * parents then 'steady'
        when intervals <= 2 * wmes and recent_bytes = 0 then 'steady'
        when distinct_values = 0 then 'links'
        when 2 * distinct_values >= intervals then 'counter'
        else 'flicker'
    end as kind,
    round(bytes * $scale)::bigint as bytes,
    bytes / sum(bytes) over () as share,
    recent_bytes / greatest(sum(recent_bytes) over (), 1) as recent_share,
    intervals, wmes, symbols,
    coalesce(distinct_values, 0) as distinct_values
from totals
left join owners using (path)
left join variety using (number)
order by totals.bytes desc, path asc;
