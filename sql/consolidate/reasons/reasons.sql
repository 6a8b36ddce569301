-- One row per chosen window, with what became of its fact. A window that is several facts, as on a recycled node, is
-- explained by the one that fared best. Takes $threshold, and whether the script is $by_context.
-- kind: table

with judged as (
    select
        wme, since as lo, parents.object, state, reason, ledger.longest,
        fact_spans.hi - fact_spans.lo + 1 as part_length
    from fact_spans
    inner join attributes using (attribute)
    left join aliases as parents using (identity)
    left join symbols on if(link, null, target) = symbols.symbol
    left join aliases as children on if(link, target, null) = children.identity
    left join ledger
        on
            parents.object = ledger.object and attributes.spelling = ledger.attribute
            and fact_value(link, children.object, string, integer, float) = ledger.value
    qualify row_number() over (
        partition by wme, since
        order by state = 'written' desc nulls last, part_length desc, fact_spans.lo asc, state asc, parents.object asc
    ) = 1
)

select
    wme, lo, coalesce(state, 'unqualified') as state,
    case
        when part_length is null then 'the top state does not reach it'
        when reason is not null then explanation(reason)
        when $by_context then if(state is null, 'not in every context, but may be in some', 'held in every context')
        when longest >= $threshold then printf('held for %d episodes in a row', longest)
        when state is not null then 'qualified by --max-gap or --min-support'
        when part_length >= $threshold then 'an end of it has no key, and was gone when its thing was last seen'
        when part_length <= hi - lo
            then
                printf(
                    'the node was recycled: at most %d episodes on one object, of %d needed', part_length, $threshold
                )
        else printf('too short: %d episodes, of %d needed', part_length, $threshold)
    end as why,
    if(judged.state is not null or object in (select written.object from written_objects as written), object, null)
        as object
from chosen_windows
left join judged using (wme, lo);
