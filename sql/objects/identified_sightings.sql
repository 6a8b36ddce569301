-- One row per sighting, with the `identity` of its object: a hash of its parent's, its attribute and its key's value,
-- or of its population and that value. One of a set that has no value, one astray and one of the `kept_apart`
-- `is_alone`: an object by itself. $salt keeps those apart from the ones of other runs and nights.
-- kind: table

with recursive labelled as materialized (
    select
        cut_stays.*,
        (is_set and value is null) or is_astray or kept_apart.sighting is not null as is_alone,
        case
            when is_alone then digest($salt || ' ' || sighting)
            when population is not null and value is not null then digest(population || ' ' || value)
        end as own_identity,
        concat(' ', spelling, ' ' || value) as label
    from cut_stays
    inner join kind_rules using (kind)
    inner join attributes using (attribute)
    left join kept_apart using (sighting)
),

walk as (
    select
        top_stay() as sighting, 0::ubigint as identity, null::bigint as parent, null::integer as attribute,
        top_stay() as stay, max(hi) as hi, '' as kind, false as is_alone
    from spans
    union all
    select sighting, own_identity as identity, parent, attribute, stay, hi, kind, is_alone from labelled
    where own_identity is not null
    union all
    select
        own.sighting, digest(walk.identity || label) as identity, own.parent, own.attribute, own.stay, own.hi,
        own.kind, own.is_alone
    from walk
    inner join labelled as own on walk.sighting = own.parent
    where own_identity is null
)

select
    sighting, identity, parent, attribute, stay, low_of(sighting) as node, high_of(sighting) as lo, hi, kind, is_alone
from walk;
