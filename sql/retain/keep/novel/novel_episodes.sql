-- One row per episode in which some WME first appears.
-- kind: table

with debuts as (
    select min(lo) as first_seen from intervals
    group by wme
)

select distinct first_seen as lo, first_seen as hi from debuts;
