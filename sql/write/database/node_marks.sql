-- One row per node and LTI mark that it has had.
-- kind: view

select child as node, lti, min(lo) as since
from intervals
inner join wmes using (wme)
where wme < 0
group by child, lti;
