-- One row per candidate and WME of a doubtful node that it drops whole, with the bytes of the WME's own row, and of
-- those that it stands for if it first appeared in the sample.
-- kind: table

with gone as (
    select distinct candidate, wme from cut_interval_costs
    where cut_interval_costs.gone
)

select candidate, wme, parent, attribute, own_bytes * coalesce(weight, 0) as bytes
from gone
inner join wme_costs using (wme)
left join sampled_blocks on since between lo and hi;
