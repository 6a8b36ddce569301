-- Makes $rule keep each episode in which some WME first appears.

insert into reasons
with debuts as (
    select min(lo) as first_seen from prior_intervals
    group by wme
)

select distinct $rule as rule, first_seen as lo, first_seen as hi from debuts;
