-- One row per vertex and longest span in which it is reached: the proven, and `other_spans` for the rest.
-- kind: table

select subject, lo, hi from proven_spans
union all
select subject, lo, hi from other_spans;
