-- One row: the span of the newest $age episodes.
-- kind: table

select greatest(max(hi) - $age + 1, 1) as lo, max(hi) as hi from spans;
