-- One row per triple that has several WMEs.

select concat(wme_name(min(wme)), ' and ', wme_name(max(wme)), ' are the same triple') as fault
from wmes
group by parent, attribute, value, child
having count(*) > 1;
