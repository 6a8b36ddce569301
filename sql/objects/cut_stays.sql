-- One row per sighting: a stay that is `told_apart`, or a stretch of it between cuts. It has its key's `value`, if any,
-- and the sighting of its `parent`, which for one that moves is the last that held it. One of the `strays` `is_astray`
-- away from home.
-- kind: table

with starts as materialized (
    select stay, position as since from cuts
    union all
    select distinct stay, high_of(stay) as since from cuts
),

keyed as not materialized (
    select stay, lo as since, hi as keyed_until, value from stay_keys
    semi join kind_rules on stay_keys.kind = kind_rules.kind and kind_rules.is_keyed
),

of_cut_stays as (
    select
        starts.stay, starts.since,
        lead(starts.since) over (partition by starts.stay order by starts.since) - 1 as until,
        case when starts.since <= keyed_until then value end as value
    from starts
    asof left join (select * from keyed semi join cuts using (stay)) as own
        on starts.stay = own.stay and starts.since >= own.since
),

pieces as materialized (
    select told_apart.* replace (since as lo, coalesce(until, hi) as hi), value
    from of_cut_stays
    inner join told_apart using (stay)
    union all
    select told_apart.*, value
    from told_apart
    anti join cuts using (stay)
    left join keyed using (stay)
),

placed as (
    select * from pieces
    where parent not in (select cuts.stay from cuts)
    union all
    select own.* replace (pair(since, low_of(parent)) as parent)
    from (select * from pieces semi join cuts on pieces.parent = cuts.stay) as own
    asof join starts on own.parent = starts.stay and greatest(least(hi, linked_until), linked_from) >= since
)

select
    pair(lo, node) as sighting, stay, node, lo, hi, kind, attribute, value, parent,
    (lo > linked_until or hi < linked_from) and stay in (select strays.stay from strays) as is_astray
from placed;
