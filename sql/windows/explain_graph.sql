-- One row per selected window, with what became of its fact. A window that several objects shared, on a
-- recycled node, is explained by the one that fared best. Takes $threshold.

create temp table explained as
with chosen as (
    select wme as key, lo, hi from selected
),

own_parts as (
    select wme as key, object, attribute, link, target, lo, hi from fact_parts
    where wme in (select selected.wme from selected)
),

judged as (
    select
        key as wme, cover_lo as lo, names.name as object, state, reason, ledger.longest,
        part.hi - part.lo + 1 as part_length, cover_hi - cover_lo + 1 as length
    from intersected('own_parts', 'chosen') as part
    left join names using (object)
    left join vocabulary as attributes on part.attribute = attributes.symbol
    left join vocabulary as symbols on case when not part.link then target end = symbols.symbol
    left join names as children on case when part.link then target end = children.object
    left join main.ledger
        on
            names.name = ledger.object and attributes.spelling = ledger.attribute
            and coalesce(children.name, symbols.spelling) = ledger.value
    qualify row_number() over (
        partition by key, cover_lo order by state = 'written' desc nulls last, part_length desc, part.lo asc
    ) = 1
)

select
    wme, lo, judged.object, coalesce(state, 'unqualified') as state,
    case
        when part_length is null then 'the top state does not reach it'
        when reason is not null then explanation(reason)
        when longest >= $threshold then printf('held for %d episodes in a row', longest)
        when state is not null then 'qualified by --max-gap or --min-support'
        when part_length < judged.length
            then
                printf(
                    'the node was recycled: at most %d episodes on one object, of %d needed', part_length, $threshold
                )
        else printf('too short: %d episodes, of %d needed', part_length, $threshold)
    end as why
from selected
left join judged using (wme, lo);
