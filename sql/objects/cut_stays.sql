-- One row per sighting: a stay, or a stretch of it between cuts. It has its key's `value`, if any, and the sighting of
-- its `parent`, which for one that moves is the last that held it. One of the `strays` `is_astray` away from home.
-- kind: table

with starts as (
    select stay, position as lo from cuts
    union all
    select distinct stay, high_of(stay) as lo from cuts
),

pieces as materialized (
    select
        stay as subject, starts.lo,
        coalesce(lead(starts.lo) over (partition by stay order by starts.lo) - 1, homes.hi) as hi
    from starts
    inner join homes using (stay)
    union all
    select stay as subject, lo, hi from unjoined_stays
    anti join cuts using (stay)
),

keyed as (
    select stay as subject, lo, hi from stay_keys
    inner join kind_rules using (kind)
    where is_keyed
),

valued as (
    select stay, found.lo, value
    from intersected('pieces', 'keyed') as found
    inner join stay_keys on found.subject = stay_keys.stay and found.cover_lo = stay_keys.lo
),

held as materialized (
    select
        parent as subject, stay, node, kind, attribute, pieces.lo as since, pieces.hi as until,
        pieces.lo > linked_until or pieces.hi < linked_from as is_away,
        greatest(least(pieces.hi, linked_until), linked_from) as lo,
        greatest(least(pieces.hi, linked_until), linked_from) as hi
    from pieces
    inner join homes on pieces.subject = homes.stay
)

select
    pair(since, node) as sighting, found.stay, node, since as lo, until as hi, kind, attribute, value,
    is_away and found.stay in (select strays.stay from strays) as is_astray,
    pair(cover_lo, low_of(subject)) as parent
from intersected('held', 'pieces') as found
left join valued on found.stay = valued.stay and since = valued.lo;
