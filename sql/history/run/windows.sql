-- One row per window: a longest run of positions in which a WME is present.
-- kind: view

select wme, lo, hi from intervals
where wme > 0
union all
select wme, lo, hi from link_windows;
