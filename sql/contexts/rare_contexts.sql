-- One row per context with fewer than $threshold episodes.
-- kind: table

select context from contexts
where support < $threshold;
