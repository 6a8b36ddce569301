-- One row per interval of a constant WME that is still open.
-- kind: view

select * from filed_intervals
where wme > 0 and shape = 'now';
