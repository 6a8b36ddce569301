-- One row, unless $age is 0: the span of the newest $age episodes, which $rule keeps.
-- kind: table

select $rule as rule, greatest(max(hi) - $age + 1, 1) as lo, max(hi) as hi from spans
having $age > 0;
