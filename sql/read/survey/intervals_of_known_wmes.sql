-- One row per interval as read, but for those of WMEs that do not exist.
-- kind: table

select * from raw_intervals
where wme in (select raw_wmes.wme from raw_wmes);
