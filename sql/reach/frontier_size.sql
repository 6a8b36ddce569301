-- One row: how many of the new spans, and of their vertices, may lead further.
-- kind: view

select count(*) as spans, count(distinct subject) as vertices from next_frontier
where subject in (select arcs.subject from arcs);
