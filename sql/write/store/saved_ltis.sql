-- One row per named LTI, with the columns and the order of a store's ltis.parquet.
-- kind: view

select lti, node, name, promoted from ltis
order by lti;
