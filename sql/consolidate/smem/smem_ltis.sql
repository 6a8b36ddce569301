-- One row per LTI of the agent's smem and name that it has. The ledger keeps the aliases of an smem that cannot.
-- kind: table

select name, lti from smem_names
union all
select alias as name, lti from earlier_numbers
semi join smem_names using (lti)
where alias not in (select known.name from smem_names as known);
