-- One row per interval, with a named LTI's new number.
-- kind: table

select wme, lo, hi, coalesce(moved_nodes.moved, lti) as lti
from intervals
left join ltis using (lti)
left join moved_nodes using (node);
