-- One row per interval of a link that is one episode long.
-- kind: view

select * from filed_intervals
where wme < 0 and shape = 'point';
