-- One row per node, as JSoar's epmem_nodes has them.
-- kind: view

select distinct n_id from marked_nodes
order by n_id;
