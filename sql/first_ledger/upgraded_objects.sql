-- As `known_objects`: one row per object of a ledger of version 1, with what its sighting in the ledger's own episode
-- says of it. Two that the keys make one get the same identity, so that one of them is retracted as a double.
-- kind: table

with described as (
    select
        ledger_nodes.object, own.identity, own.kind, own.is_alone, parents.object as parent,
        population is not null as is_shared, is_named, is_keyed, by_reference
    from joined_sightings as own
    inner join ledger_nodes using (node)
    left join ledger_nodes as parents on low_of(own.parent) = parents.node
    left join kind_rules using (kind)
)

select
    known_objects.* replace (
        if(is_numbered(object), digest(object), described.identity) as identity,
        described.kind as kind,
        described.parent as parent,
        coalesce(described.is_shared, false) as is_shared,
        coalesce(described.is_named, false) as is_named,
        coalesce(described.is_keyed, false) as is_keyed,
        coalesce(described.is_alone, false) as is_alone,
        coalesce(described.by_reference, false) as by_reference
    )
from known_objects
left join described using (object);
