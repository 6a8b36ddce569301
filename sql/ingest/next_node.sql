-- One row: the first node number above all that are in use.
-- kind: view

select greatest(max(parent), max(child), (select max(node) from raw_ltis), 0) + 1 as next_node
from raw_wmes;
