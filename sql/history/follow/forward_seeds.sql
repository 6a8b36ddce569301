-- One row: the vertex at which every path starts, for the whole run.
-- kind: view

select pair(0, 0) as subject, 1 as lo, max(hi) as hi from spans;
