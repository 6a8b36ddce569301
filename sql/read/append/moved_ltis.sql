-- One row per named LTI of a recording that follows episode $after. It has the number of its new node.
-- kind: table

select moved as lti, moved as node, name, promoted + $after as promoted
from ltis
inner join moved_nodes using (node);
