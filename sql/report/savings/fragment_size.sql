-- One row: how many WMEs the candidate that excludes nothing cuts off, always or for a time, and how many it leaves
-- whole.
-- kind: table

with lost as (
    select wme from wme_costs
    semi join (
        select parent, attribute from slot_fates
        where not has(kept, 0)
    ) using (parent, attribute)
    union
    select wme from cut_interval_costs
)

select count(*) as wmes, (select count(*) from wme_costs) - count(*) as reachable_wmes from lost;
