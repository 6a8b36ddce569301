-- One row per object whose facts are followed, as `object_extents` has them. `object` is its alias in $namespace, and
-- $salt makes another where that is taken. `known_objects` explains the other columns.
-- kind: table

with followed as materialized (
    select object_extents.*, recognised_objects.object
    from object_extents
    left join recognised_objects using (identity)
),

ltis_by_identity as (
    select digest(name) as identity, name from smem_ltis
    where is_numbered(name)
),

named as materialized (
    select
        followed.* exclude (object), own.node, own.lo, own.hi, own.kind, own.is_alone, own.parent, steps,
        coalesce(step, '') as step, population, is_set, is_keyed, is_named, by_reference,
        case
            when object is not null then object
            when followed.identity = 0 then '@' || $namespace || '-top'
            when name is not null then name
            -- A place in a list keeps its identity, while the ledger's alias goes with the thing that left it.
            when alias_of($namespace, step, followed.identity) in (select known_objects.object from known_objects)
                then alias_of($namespace, step, digest($salt || followed.identity))
            else alias_of($namespace, step, followed.identity)
        end as object
    from followed
    inner join sightings as own using (sighting)
    inner join stay_paths using (stay)
    left join kind_rules using (kind)
    left join ltis_by_identity on followed.identity = ltis_by_identity.identity
)

select
    named.object, named.identity, named.steps, named.kind, named.step, named.population, named.node,
    named.sighting, named.lo, named.hi, named.last_seen, named.episodes, named.has_seams, named.is_alone,
    parents.object as parent,
    coalesce(named.population is not null and not named.is_alone, false) as is_shared,
    coalesce(named.is_named and not named.is_alone, false) as is_named,
    coalesce(named.by_reference, false) as by_reference,
    coalesce(named.is_keyed and not named.is_alone, false) as is_keyed,
    -- A role that goes while its owner stays is an attribute gone missing. One that goes from the top state, the input
    -- link or a mere container is a thing out of view.
    coalesce(
        not (named.is_set or named.is_keyed) and owners.step != 'input-link'
        and (owners.is_set or owners.has_constants or owners.step = 'output-link'),
        false
    ) as is_part
from named
left join sightings as above on named.parent = above.sighting
left join kind_rules as owners on above.kind = owners.kind
left join named as parents on above.identity = parents.identity;
