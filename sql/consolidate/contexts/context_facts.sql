-- One row per context that is not rare, and fact that holds in all of them, but not in every context.
-- The facts that make the context are left out.
-- kind: table

with others as materialized (
    select identity, attribute, link, target, 0 as subject, lo, hi from fact_windows
    anti join common_facts using (identity, attribute, link, target)
    anti join path_facts using (identity, attribute, link, target)
),

beginnings as (
    select 0 as subject, first_seen as lo, first_seen as hi from contexts
    where not is_rare
),

candidates as (
    select context, support, struct_pack(identity, attribute, link, target) as subject
    from intersected('others', 'beginnings') as found
    inner join contexts on found.lo = contexts.first_seen
),

wanted as materialized (
    select context, support, subject, lo, hi from candidates
    inner join context_spans using (context)
),

holding as (
    select struct_pack(identity, attribute, link, target) as subject, lo, hi from others
)

select context, subject.* from intersected('wanted', 'holding')
group by context, subject, support
having sum(hi - lo + 1) = support;
