-- One row if the agent's smem holds the number $top, which is the first that a script gives.
-- kind: table

select distinct lti from smem_ltis
where lti = $top;
