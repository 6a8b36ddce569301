-- One row per WME, on the new nodes.
-- kind: table

select wme, parents.moved as parent, attribute, value, children.moved as child
from wmes
inner join moved_nodes as parents on wmes.parent = parents.node
left join moved_nodes as children on wmes.child = children.node;
