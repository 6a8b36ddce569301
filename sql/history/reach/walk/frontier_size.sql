-- One row: how many spans of `frontier`, and how many of its vertices, may lead further.
-- kind: view

select count(*) as spans, count(distinct subject) as vertices from frontier
where subject in (select arcs.subject from arcs);
