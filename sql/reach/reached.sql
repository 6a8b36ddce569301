-- One row per vertex and span in which the walk has reached it. It starts from `known_spans`, and each step adds its
-- frontier. Its spans may touch, but never overlap.
-- kind: loop state

select subject, lo, hi from known_spans;
