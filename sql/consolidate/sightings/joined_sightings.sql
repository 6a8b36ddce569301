-- One row per sighting, with its `sort` and the `identity` that joins it to others. The top state is a thing, up to
-- position $last. A thing's identity is a digest of its key's value with its population, or else with its parent and
-- attribute. A role's is that of its parent and attribute. A part has its own, and so has all that is known by one.
-- The `owner` is the sighting of the nearest thing at or above it.
-- kind: table

with recursive described as materialized (
    select
        pieces.*, is_set and value is null as is_nameless, if(value is null, null, population) as population,
        concat(' ', spelling, ' ' || value) as place
    from pieces
    inner join kind_rules using (kind)
    inner join attributes using (attribute)
),

walk (sighting, sort, identity, owner) as (
    select top_stay(), 'thing', 0::ubigint, top_stay()
    union all
    select sighting, 'thing', digest(population || ' ' || value), sighting as owner from described
    where population is not null
    union all
    select
        own.sighting,
        case when walk.sort = 'part' or is_nameless then 'part' when value is null then 'role' else 'thing' end
            as own_sort,
        if(own_sort = 'part', own.sighting::ubigint, digest(walk.identity || place)),
        if(own_sort = 'thing', own.sighting, walk.owner)
    from walk
    inner join described as own on walk.sighting = own.parent
    where population is null
)

select
    sighting, low_of(sighting) as node, high_of(sighting) as lo, coalesce(hi, $last) as hi, sort, identity, owner,
    coalesce(stay, top_stay()) as stay, coalesce(kind, '') as kind, parent, label, population is not null as is_loose,
    coalesce(moves, false) as moves, coalesce(is_referenced, false) as is_referenced
from walk
left join described using (sighting);
