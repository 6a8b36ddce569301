-- One row per WME of a joined object that qualifies, or that the ledger has.
-- Takes $threshold, $max_gap, $min_support, and the positions $at, $covered and $lost; see Coverage.

-- A fact is an object, an attribute, and a symbol or, if `link`, an object.
create temp view fact_parts as
select wme, object, attribute, false as link, target, constants.lo, constants.hi, from_start or to_end as at_edge
from constants
inner join members using (lifetime)
union all
select wme, parents.object, attribute, true as link, children.object as target, links.lo, links.hi, at_edge
from links
inner join members as parents using (lifetime)
inner join members as children on links.target = children.lifetime;

-- One row per object. Only instances of one LTI, which $smem brings, have lifetimes that overlap.
create temp table ages as
with lives as (
    select object as key, lo, hi from members
    where lo > 0
)

select key as object, sum(hi - lo + 1) as episodes, max(hi) - min(lo) + 1 as extent, max(hi) as last_seen
from (
    select * from lives
    where $smem is false
    union all
    select * from merged('lives', 0)
    where $smem
)
group by key;

create temp table qualified as
with old_enough as (
    select object from ages
    where extent >= $threshold
),

-- A short part can only grow where it meets another lifetime, or a gap is bridged.
promising as (
    select struct_pack(object, attribute, link, target) as key, lo, hi
    from fact_parts
    where
        (at_edge or hi - lo + 1 >= $threshold or $max_gap > 0)
        and object in (select old_enough.object from old_enough)
        and (not link or target in (select old_enough.object from old_enough))
),

long_enough as (
    select key, hi from merged('promising', $max_gap)
    where
        hi - lo + 1 >= $threshold
        -- Where the ledger saw every episode, a window over the few that were kept proves nothing.
        and (hi > $lost or episode_at(hi) - episode_at(lo) = hi - lo)
),

every_part as (
    select struct_pack(object, attribute, link, target) as key, lo, hi from fact_parts
    where $min_support::double is not null
),

frequent as (
    select key, max(hi) as hi
    from merged('every_part', 0)
    inner join ages on key.object = ages.object
    where last_seen > $lost
    group by key
    having sum(hi - lo + 1) / any_value(episodes) >= $min_support::double
)

select key.*, max(hi) as held_until
from (
    select * from long_enough
    union all
    select * from frequent
)
group by key;

create temp table facts as
with followed as materialized (
    select *, row_number() over () as key
    from qualified
    full join known_facts using (object, attribute, link, target)
),

own_parts as (
    select key, lo, hi
    from fact_parts
    inner join followed using (object, attribute, link, target)
),

totals as (
    select
        key,
        count(*) as windows,
        max(hi - lo + 1) as longest,
        sum(hi - lo + 1) as support,
        count(*) filter (where lo > $covered) as new_windows,
        sum(greatest(hi - greatest(lo - 1, $covered), 0)) as new_support,
        min(lo) as first_seen,
        max(hi) as last_seen,
        bool_or($at::integer between lo and hi) as holds
    from merged('own_parts', 0)
    group by key
)

select * exclude (key) from followed
inner join totals using (key);
