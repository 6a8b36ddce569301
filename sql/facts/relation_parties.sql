-- As `parties`: one row per relation among the objects of `facts`, with its targets. A relation is known only by what
-- it links to: its key is a reference, it holds nothing but references, or it holds two and has either no key or two of
-- one other kind. Kinds that share their things count as one. Targets that the input did not see are null.
-- kind: table

with pooled as materialized (
    select object, identity, parent, coalesce(population, kind) as kind
    from described_objects
    left join kind_rules using (kind)
),

standing as materialized (
    select
        facts.object, link, targets.identity, targets.kind,
        link and coalesce(targets.parent != facts.object, true) as is_reference
    from facts
    left join pooled as targets on facts.value = targets.object
    where facts.objection is null
),

referring as (
    select
        object, count(*) as held, count(*) filter (where is_reference) as targets,
        list(standing.identity) filter (where is_reference) as members,
        count(distinct standing.kind) filter (where is_reference and standing.kind != own.kind) as other_kinds,
        count(*) filter (where is_reference and standing.kind != own.kind) as of_other_kinds
    from standing
    inner join pooled as own using (object)
    where
        object in (
            select linking.object from standing as linking
            where linking.is_reference
        )
    group by object
)

select object as party, members, 1 as since
from referring
inner join described_objects using (object)
where
    steps != ''
    and (by_reference or held = targets or of_other_kinds > other_kinds or (of_other_kinds >= 2 and not is_keyed));
