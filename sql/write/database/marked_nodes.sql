-- One row per node and LTI mark, as Soar's epmem_nodes has them.
-- kind: view

select 0 as n_id, null::integer as lti_id
union all
select node as n_id, lti as lti_id from node_marks
where node != 0
order by n_id, lti_id;
