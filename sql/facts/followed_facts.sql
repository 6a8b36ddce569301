-- One row per fact that qualifies in this input or is in the ledger, in the terms of both, with its evidence here.
-- kind: table

with recalled as (
    select
        object, spelling, value, link, identity, attribute, target, true as is_known, contains,
        fact_evidence.* exclude (identity, attribute, link, target)
    from recalled_facts
    left join fact_evidence using (identity, attribute, link, target)
),

fresh as materialized (
    select * from fact_evidence
    anti join recalled_facts using (identity, attribute, link, target)
    where held_until is not null
),

spelt as (
    select
        parents.object, attributes.spelling, false as is_known, false as contains, fresh.*,
        fact_value(link, children.object, string, integer, float) as value
    from fresh
    inner join followed_objects as parents using (identity)
    inner join attributes using (attribute)
    left join symbols on if(link, null, target) = symbols.symbol
    left join followed_objects as children on if(link, target, null) = children.identity
)

select row_number()
    over () as fact, * from (
    select * from recalled
    union all by name
    select * from spelt
);
