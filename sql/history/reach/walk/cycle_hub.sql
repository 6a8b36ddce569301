-- One row: the vertex at which the frontier is most splintered. Short spans would creep round a cycle a step at a
-- time, each by itself; at a hub they merge, and reach the rest at once.
-- kind: table

select subject, median(lo)::integer as moment, 20 * median(hi - lo + 1) as lasting from frontier
where subject in (select arcs.subject from arcs)
group by subject
order by count(*) desc, subject asc
limit 1;
