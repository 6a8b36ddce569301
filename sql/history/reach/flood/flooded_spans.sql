-- One row per span that a flood from `frontier` reaches: any depth in one query, as it merges nothing on the way. On
-- some shapes the spans then multiply, so it stops at $budget of them, and leaves busy vertices to the steps.
-- kind: table

with recursive quiet_arcs as materialized (
    select subject, target, lo, hi from arcs
    where subject in (
        select busy.subject from arcs as busy
        group by busy.subject
        having count(*) <= 256
    )
),

flood (subject, lo, hi) as (
    select subject, lo, hi from frontier
    union
    select target, greatest(flood.lo, quiet_arcs.lo), least(flood.hi, quiet_arcs.hi)
    from flood
    inner join quiet_arcs using (subject)
    where greatest(flood.lo, quiet_arcs.lo) <= least(flood.hi, quiet_arcs.hi)
)

select subject, lo, hi from flood
limit $budget; -- noqa: AM09
