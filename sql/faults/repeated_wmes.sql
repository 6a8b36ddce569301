-- One row per triple that has several WMEs.
-- kind: view

select concat(wme_name(min(wme)), ' and ', wme_name(max(wme)), ' are the same triple') as fault
from raw_wmes
group by parent, attribute, value, child
having count(*) > 1;
