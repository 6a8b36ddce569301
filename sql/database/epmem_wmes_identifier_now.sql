-- One row per interval of a link that is still open.
-- kind: view

select * from filed_intervals
where wme < 0 and shape = 'now';
