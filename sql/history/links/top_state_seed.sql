-- One row: the top state, for the whole run.
-- kind: view

select 0 as subject, 1 as lo, max(hi) as hi from spans;
