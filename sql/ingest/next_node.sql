-- The first node number above all that are in use.

select greatest(max(parent), max(child), (select max(node) from ltis), 0) + 1 as next_node
from wmes;
