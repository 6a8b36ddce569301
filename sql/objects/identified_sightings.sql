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

dependent as materialized (
    select sighting, parent, label from labelled
    where own_identity is null
),

walk (sighting, identity) as (
    select top_stay(), 0::ubigint
    union all
    select sighting, own_identity from labelled
    where own_identity is not null
    union all
    select dependent.sighting, digest(identity || label)
    from walk
    inner join dependent on walk.sighting = dependent.parent
)

select
    sighting, identity, parent, attribute,
    coalesce(stay, top_stay()) as stay, low_of(sighting) as node, high_of(sighting) as lo,
    coalesce(hi, (select max(spans.hi) from spans)) as hi,
    coalesce(kind, '') as kind, coalesce(is_alone, false) as is_alone
from walk
left join labelled using (sighting);
