-- One row per keep rule, with how many episodes it keeps by itself.
-- kind: view

with by_rule as (
    select rule as subject, lo, hi from keep_reasons
)

select subject as rule, sum(hi - lo + 1)::bigint as episodes from merged('by_rule', 0)
group by subject
order by subject;
