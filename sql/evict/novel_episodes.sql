-- One row per episode in which some WME first appears, which $rule keeps.
-- kind: table

with debuts as (
    select min(lo) as first_seen from intervals
    group by wme
)

select distinct $rule as rule, first_seen as lo, first_seen as hi from debuts;
