-- One row per object of the ledger that is a numbered LTI of the agent's own smem.
-- kind: view

select object from known_objects
where is_numbered(object);
