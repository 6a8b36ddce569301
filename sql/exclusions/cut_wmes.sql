-- One row per WME of a kept slot that a filter cuts off for a time. It is `gone` if none of it is left.
-- kind: table

select
    wme, parent, attribute, own_bytes,
    wme not in (select left_in.wme from filtered_intervals as left_in) as gone
from wme_costs
semi join cut_interval_costs using (wme)
semi join kept_slots using (parent, attribute);
