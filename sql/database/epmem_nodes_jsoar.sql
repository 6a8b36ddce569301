-- One row per node, as JSoar's epmem_nodes has them.
-- kind: view

select distinct n_id from epmem_nodes_soar
order by n_id;
