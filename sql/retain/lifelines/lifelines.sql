-- One row per interval of a link that leads to a node while that is `needed` and out of reach.
-- kind: table

select distinct wme, target as parent, subject as child, since as lo, until as hi, lti
from intersected('upward_arcs', 'needed');
