-- One row per span that a rule beginning with $cue_rules keeps, widened by the steps that the agent takes from an
-- answer: $behind with ^previous, and $ahead with ^next. $rule keeps these.
-- kind: table

select
    $rule as rule,
    greatest(lo - $behind, 1) as lo,
    least(hi::bigint + $ahead, (select max(spans.hi) from spans)) as hi
from rule_spans
where starts_with(rule_spans.rule, $cue_rules);
