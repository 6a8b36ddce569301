-- One row per fact of a followed object. `held_until` ends its last window of $threshold episodes, over absences of up
-- to $max_gap, or its last of all if it is there for $min_support of its object's time. It is null for a fact that has
-- not lasted. `held` is its last position by $at, or 0.
-- The ledger has counted the positions up to $covered. Before $trusted the input lacks episodes that the ledger saw, so
-- a window there proves nothing.
-- kind: table

with totals as (
    select
        identity, attribute, link, target,
        count(*) as windows,
        max(hi - lo + 1) as longest,
        sum(hi - lo + 1)::bigint as support,
        count(*) filter (where lo > $covered) as new_windows,
        sum(greatest(hi - greatest(lo - 1, $covered), 0))::bigint as new_support,
        min(lo) as first_seen,
        max(hi) as last_seen,
        coalesce(max(least(hi, $at)) filter (where lo <= $at), 0) as held,
        max(hi) filter (where hi - greatest(lo, $trusted) + 1 >= $threshold) as long_until
    from fact_windows
    group by identity, attribute, link, target
),

crowded_slots as (
    select identity, attribute, true as has_others from totals
    group by identity, attribute
    having count(*) > 1
),

with_gaps as (
    select struct_pack(identity, attribute, link, target) as subject, lo, hi from fact_windows
    where $max_gap > 0
),

bridged as (
    select subject.*, max(hi) as bridged_until from merged('with_gaps', $max_gap)
    where hi - greatest(lo, $trusted) + 1 >= $threshold
    group by subject
)

select
    totals.* exclude (long_until), episodes, coalesce(has_others, false) as has_others,
    greatest(
        long_until, bridged_until,
        case when support / episodes >= $min_support::double and totals.last_seen >= $trusted then totals.last_seen end
    ) as held_until
from totals
inner join followed_objects using (identity)
left join crowded_slots using (identity, attribute)
left join bridged using (identity, attribute, link, target);
