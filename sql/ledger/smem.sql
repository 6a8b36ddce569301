-- One row per WME of an smem database, under every name of its LTIs.

-- The ledger keeps the aliases of an smem that cannot.
insert into smem_names
select lti, alias as name from lti_numbers
semi join smem_names using (lti)
where alias not in (select known.name from smem_names as known);

insert into smem_ltis select name, lti from smem_names;

insert into smem_facts
with spelt as (
    select symbol, spelling(string, integer, float) as spelling from smem_symbols
)

select parents.name as object, attributes.spelling as attribute, coalesce(children.name, symbols.spelling) as value
from smem_wmes
inner join smem_names as parents using (lti)
inner join spelt as attributes on smem_wmes.attribute = attributes.symbol
left join spelt as symbols on smem_wmes.value = symbols.symbol
left join smem_names as children on smem_wmes.child = children.lti;
