-- One row per fact of the ledger, in this input's terms. What the input lacks is null.
-- kind: table

with spelt as (
    select min(symbol) as symbol, spelling(string, integer, float) as value from symbols
    where exists (select 1 from known_facts) and value in (select known_facts.value from known_facts)
    group by value
)

select
    known_facts.object, known_facts.attribute as spelling, known_facts.value, link, multivalued, contains,
    parents.identity, attributes.attribute, if(link, children.identity, spelt.symbol::ubigint) as target
from known_facts
inner join recognised_objects as parents using (object)
left join attributes on known_facts.attribute = attributes.spelling
left join spelt on known_facts.value = spelt.value
left join recognised_objects as children on known_facts.value = children.object;
