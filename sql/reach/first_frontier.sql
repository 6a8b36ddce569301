-- One row per vertex and longest span in which it is a seed.
-- kind: table

select subject, lo, hi from merged('seeds', 0);
