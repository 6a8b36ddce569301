-- Drops the intervals of WMEs that do not exist, and returns how many there were.

delete from raw_intervals
where wme not in (select wmes.wme from wmes);
