-- One row per fact of a shown object, as the ledger spells it. `held` is the object's own position if the fact holds
-- there. A thing or a role also has its other facts, with the last position that had each, if that is $trusted
-- or later.
-- kind: table

with current_facts as (
    select object, position, judged_facts.* replace (position as held)
    from shown_facts
    inner join shown_objects using (identity, position)
    inner join judged_facts using (identity, attribute, link, target)
),

former_facts as (
    select object, null::integer as position, judged_facts.* replace (if(held >= $trusted, held, null) as held)
    from judged_facts
    inner join shown_objects using (identity)
    anti join shown_facts using (identity, position, attribute, link, target)
    where is_original
),

spelt as (
    select
        facts.* exclude (identity, attribute, target, position, episodes, has_others), spelling as attribute,
        null::integer as node,
        fact_value(link, coalesce(shown.object, children.object), string, integer, float) as value
    from (
        select * from current_facts
        union all
        select * from former_facts
    ) as facts
    inner join attributes using (attribute)
    left join symbols on if(link, null, target) = symbols.symbol
    left join shown_objects as shown on if(link, target, null) = shown.identity and facts.position = shown.position
    left join followed_objects as children on if(link, target, null) = children.identity and children.sort != 'part'
)

select * from spelt
where value is not null;
