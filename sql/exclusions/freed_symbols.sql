-- One row per symbol that only the WMEs which a filter removes use, with its bytes.
-- kind: view

-- A symbol goes only with the last WME that uses it, so the first must have gone.
with orphaned as materialized (
    select symbol, bytes from symbol_costs
    where
        symbol not in (select kept_slots.attribute from kept_slots)
        and (
            (parent, attribute) not in (select (kept_slots.parent, kept_slots.attribute) from kept_slots)
            or (parent, attribute) in (select (cut.parent, cut.attribute) from cut_wmes as cut)
        )
),

still_used as (
    select value as symbol from wme_costs
    semi join kept_slots using (parent, attribute)
    where wme > 0 and wme not in (
        select cut.wme from cut_wmes as cut
        where cut.gone
    )
)

select symbol, bytes from orphaned
anti join still_used using (symbol);
