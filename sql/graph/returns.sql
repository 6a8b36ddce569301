-- One row per object that continues an earlier one of its family. In the order in which they begin,
-- each takes the object that left first and is not yet taken. Returns how many do.

create or replace temp table joins as
with extents as materialized (
    select key, object, min(lo) as lo, max(hi) as hi, low_of(max(lifetime)) as last_node
    from kin
    inner join members using (object)
    group by key, object
),

events as (
    select key, object, lo as place, 1 as change from extents
    union all
    select key, object, hi + 1 as place, -1 as change from extents
),

counted as (
    select
        key, object, change,
        sum(change) over so_far as present,
        sum(greatest(change, 0)) over so_far as arrived
    from events
    window so_far as (partition by key order by place, change, object rows unbounded preceding)
),

-- An arrival continues nothing when it makes more present at once than ever before.
arrivals as (
    select key, object, present, arrived, max(present) over earlier as most_before
    from counted
    where change = 1
    window earlier as (partition by key order by arrived rows between unbounded preceding and 1 preceding)
),

departures as (
    select key, object, hi, row_number() over (partition by key order by hi, last_node, object) as turn
    from extents
),

-- An object may be in several families, and keeps one neighbour on each side, so the chains never overlap.
chosen as (
    select arrivals.object as later, min((departures.hi, departures.object))[2] as earlier
    from arrivals
    inner join departures on arrivals.key = departures.key and arrived - most_before = turn
    where present <= most_before
    group by arrivals.object
)

select earlier, min(later) as later from chosen
group by earlier;

select count(*) as joined from joins;
