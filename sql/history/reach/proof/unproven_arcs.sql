-- One row per arc between two unproven vertices.
-- kind: table

select subject, target, lo, hi from arcs
semi join unproven_vertices using (subject)
where target in (select ends.subject from unproven_vertices as ends);
