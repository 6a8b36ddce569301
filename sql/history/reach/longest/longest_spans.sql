-- One row per vertex and longest span among `pieces`. A walk starts from these, and appends what each step finds.
-- kind: loop state

select subject, lo, hi from merged('pieces', 0);
