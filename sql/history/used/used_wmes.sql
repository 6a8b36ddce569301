-- One row per WME that still has an interval.
-- kind: table

select * from wmes
where wme in (select intervals.wme from intervals);
