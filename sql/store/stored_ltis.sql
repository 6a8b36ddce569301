-- One row per named LTI of a store.
-- kind: view

select lti, node, name, promoted from ltis_file;
