-- One row per window of a link. Intervals of one WME touch only where its LTI mark changes.
-- kind: view

with marked as (
    select distinct wme from intervals
    where lti != 0
),

of_marked as (
    select wme as subject, lo, hi from intervals
    where wme < 0 and wme in (select marked.wme from marked)
)

select wme, lo, hi from intervals
where wme < 0 and wme not in (select marked.wme from marked)
union all
select subject as wme, lo, hi from merged('of_marked', 0);
