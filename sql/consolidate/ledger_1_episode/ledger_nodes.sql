-- One row per object of the ledger, as a node.
-- kind: table

select object, if(steps = '', 0, row_number() over (order by object))::integer as node from known_objects;
