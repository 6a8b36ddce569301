-- Starts a walk from `seeds`. `reached` has one row per vertex and span in which it has been reached,
-- and `frontier` the rows that the last step added.

create or replace temp table frontier as select key, lo, hi from merged('seeds', 0);

create or replace temp table reached as select * from frontier;
