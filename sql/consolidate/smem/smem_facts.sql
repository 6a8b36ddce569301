-- One row per WME of the agent's smem, under every name of its LTIs.
-- kind: table

with spelt as (
    select symbol, spelling(string, integer, float) as spelling from smem_symbols
)

select parents.name as object, attributes.spelling as attribute, coalesce(children.name, constants.spelling) as value
from smem_wmes
inner join smem_ltis as parents using (lti)
inner join spelt as attributes on smem_wmes.attribute = attributes.symbol
left join spelt as constants on smem_wmes.value = constants.symbol
left join smem_ltis as children on smem_wmes.child = children.lti;
