-- As `wmes`: one row per fact that the ledger holds to be so.
-- kind: table

select
    (row_number() over () * if(link, -1, 1))::integer as wme,
    parents.node as parent, attributes.symbol as attribute, constants.symbol as value, children.node as child
from known_facts
inner join ledger_nodes as parents using (object)
inner join ledger_symbols as attributes on known_facts.attribute = attributes.word
left join ledger_symbols as constants on known_facts.value = constants.word
left join ledger_nodes as children on known_facts.value = children.object
where objection is null;
