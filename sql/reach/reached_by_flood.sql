-- One row per vertex and longest span in which a whole flood reached it.
-- kind: table

select subject, lo, hi from merged('flooded_spans', 0);
