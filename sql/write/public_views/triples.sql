-- One row per WME, spelt out: `triples` as users query it.
-- kind: view

select
    wme,
    nodes.path || '.' || attributes.step as path,
    parent as node,
    attributes.text as attribute,
    constants.text as value,
    coalesce(constants.type, 'node') as type,
    coalesce(constants.integer::double, constants.float) as number,
    child
from wmes
inner join symbols as attributes on wmes.attribute = attributes.symbol
left join symbols as constants on wmes.value = constants.symbol
left join nodes on wmes.parent = nodes.node;
