-- One row per proven vertex and longest span in which it is reached.
-- kind: table

select subject, lo, hi from possible_spans
anti join unproven_vertices using (subject);
