-- One row per fact that links to a thing, or to a node that has other links to it. It `is_in_set` if its kind of link
-- ever holds several at once. It `contains` a thing if such links are homes to its like, or the thing leaves its home.
-- kind: table

select
    fact_spans.identity, attribute, true as link, target, bool_or(children.sort = 'thing') as is_to_thing,
    bool_or(coalesce(holding.has_siblings, false)) as is_in_set,
    bool_or(children.moves or coalesce(holding.kind = own.kind or holding.population = own.population, false))
        as contains
from fact_spans
inner join sightings as children using (sighting)
inner join followed_objects as parents on fact_spans.identity = parents.identity
inner join attributes using (attribute)
left join kind_rules as holding on parents.step || '.' || attributes.step = holding.kind
left join kind_rules as own on children.kind = own.kind
where link and (children.sort = 'thing' or children.is_referenced)
group by fact_spans.identity, attribute, target;
