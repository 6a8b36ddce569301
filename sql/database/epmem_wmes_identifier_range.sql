-- One row per interval of a link that ended after several episodes.
-- kind: view

select * from filed_intervals
where wme < 0 and shape = 'range';
