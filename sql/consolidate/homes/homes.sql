-- One row per stay but the top state's, with its home: the last link of the cheapest way to it, and of several, the one
-- from the fullest slot. Its `kind` is that link's attribute, after that of the parent's home. It `moves` if it is
-- ever there without that link, and `is_referenced` if it has any other.
-- kind: table

with recursive ways as materialized ( -- noqa: PRS
    select parent, child, cost from home_candidates
    where has_choice or low_of(child) in (select distinct low_of(others.parent) from home_candidates as others)
),

home_distances (stay, distance) using key (stay, min(distance)) as (
    select top_stay(), 0::bigint
    union
    select child, distance + cost
    from home_distances
    inner join ways on home_distances.stay = ways.parent
),

named as not materialized (
    select * from home_candidates
    inner join attributes using (attribute)
),

cheapest as (
    select named.*
    from named
    inner join home_distances as parents on named.parent = parents.stay
    inner join home_distances as children on named.child = children.stay
    where has_choice and parents.distance + cost = children.distance
),

chosen as materialized (
    select * from named
    where not has_choice
    union all
    select * from cheapest
    qualify row_number() over (partition by child order by slot_episodes desc, spelling asc, parent asc) = 1
)

select
    own.child as stay, low_of(own.child) as node, high_of(own.child) as lo, own.child_until as hi,
    own.parent, own.attribute, own.step, own.linked_from, own.linked_until, own.in_set,
    own.episodes <= own.child_until - high_of(own.child) as moves, own.has_choice as is_referenced,
    coalesce(parents.in_set, false) as is_under_a_set, concat(parents.step, '.', own.step) as kind
from chosen as own
left join chosen as parents on own.parent = parents.child;
