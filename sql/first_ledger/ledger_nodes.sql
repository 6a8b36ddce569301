-- One row per object of the ledger, as a node. With the other `ledger_` models, this shows what a ledger of version 1
-- holds as one episode, so that its objects can be given identities as a recording's are.
-- kind: table

select object, if(steps = '', 0, row_number() over (order by object))::integer as node from known_objects;
