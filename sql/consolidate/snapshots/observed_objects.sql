-- One row per shown object, as the ledger takes it. A relation has `ends`, its number of links. It is an object that
-- nothing refers to, and that says something of other nodes: a part that links to a thing or a shared node, or anything
-- that has two such links and at most a word for what they mean.
-- kind: table

with links as (
    select
        identity, position, count(*) as links, count(thing_links.target) as outward,
        count(*) filter (where not is_in_set) as pointers
    from shown_facts
    left join thing_links using (identity, attribute, link, target)
    where link
    group by identity, position
)

select
    object, if(is_original, identity, null) as identity, steps, kind, owner, sort = 'thing' as is_thing, position,
    if(is_original and position = last_seen, node, null) as node, null::varchar as lti,
    case
        when is_referenced or identity = 0 then null
        when sort = 'part' then if(outward > 0, links, null)
        when pointers = links and links > 1 and len(constants) < 2 and naming_of(constants[1]) < 2 then links
    end as ends
from shown_objects
left join links using (identity, position);
