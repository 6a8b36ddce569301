-- One row per arc or seed, less those within the longest that comes to the same vertex in order: from a lower number
-- if $upward, and else from a higher. A seed is an arc in order, with no subject.
-- kind: table

with offered as not materialized (
    select subject, target, lo, hi, subject != target and (subject < target) = $upward as in_order from arcs
    union all
    select null as subject, subject as target, lo, hi, true as in_order from seeds
),

longest as (
    select target, arg_max({ 'subject': subject, 'lo': lo, 'hi': hi }, pair(hi - lo, (subject is null)::integer)) as arc
    from offered
    where in_order
    group by target
)

select arc.subject, target, arc.lo, arc.hi, true as in_order from longest -- noqa: RF01
union all
select subject, target, lo, hi, in_order
from offered
left join longest using (target)
where arc is null or lo < arc.lo or hi > arc.hi; -- noqa: RF01
