-- Makes $rule keep the newest $age episodes.

delete from reasons
where rule = $rule;

insert into reasons
select $rule as rule, greatest(max(hi) - $age + 1, 1) as lo, max(hi) as hi from prior_spans
having $age > 0;
