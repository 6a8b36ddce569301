-- As `known_objects`: one row per object. Two that the keys make one get the same identity, so that one of them is
-- retracted as a double.
-- kind: table

with described as (
    select own.object, identity, kind, sort, things.object as owner
    from joined_sightings
    inner join ledger_nodes as own using (node)
    inner join ledger_nodes as things on low_of(joined_sightings.owner) = things.node
)

select
    known_objects.* replace (
        case when is_numbered(object) then digest(object) when sort != 'part' then described.identity end as identity,
        described.kind as kind, described.owner as owner,
        is_numbered(object) or coalesce(sort = 'thing', false) as is_thing
    )
from known_objects
left join described using (object);
