-- One row per keep rule that keeps some episodes, with how many it keeps by itself.
-- kind: view

select subject as rule, sum(hi - lo + 1)::bigint as episodes from merged('rule_spans', 0)
group by subject;
