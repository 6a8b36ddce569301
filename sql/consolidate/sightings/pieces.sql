-- One row per sighting: a stay, or a stretch of it between cuts. It has its key's `value`, if any, and the sighting of
-- its `parent`, which for one that moves is the last that held it.
-- kind: table

with starts as materialized (
    select stay, position as since from cuts
    union all
    select distinct stay, high_of(stay) as since from cuts
),

of_cut_stays as (
    select
        starts.stay, since, lead(since) over (partition by starts.stay order by since) - 1 as until,
        if(since <= own.hi, value, null) as value, label
    from starts
    asof left join (select * from key_spans semi join cuts using (stay)) as own
        on starts.stay = own.stay and starts.since >= own.lo
),

keyed as materialized (
    select homes.* replace (since as lo, coalesce(until, hi) as hi), value, label
    from of_cut_stays
    inner join homes using (stay)
    union all
    select homes.*, value, label
    from homes
    anti join cuts using (stay)
    left join key_spans using (stay)
),

placed as (
    select * from keyed
    where parent not in (select cuts.stay from cuts)
    union all
    select own.* replace (pair(since, low_of(parent)) as parent)
    from (select * from keyed semi join cuts on keyed.parent = cuts.stay) as own
    asof join starts on own.parent = starts.stay and greatest(least(hi, linked_until), linked_from) >= since
)

select pair(lo, node) as sighting, stay, hi, kind, attribute, value, label, parent, moves, is_referenced from placed;
