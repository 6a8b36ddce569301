-- One row per link to a node other than the top state, with the set of candidates that `cut` it. It is `holding` if
-- it is there for as long as its child has any WME.
-- kind: table

with lives as (
    select parent as child, min(since) as born, max(until) as died from wme_costs
    group by parent
)

select
    wme, wme_costs.parent, child, cut,
    coalesce(since <= born and until >= died and longest = until - since + 1, born is null) as holding
from wme_costs
inner join cut_attributes using (attribute)
left join lives using (child)
where child != 0;
