-- One row: how many pieces overlap the one before them.
-- kind: view

select coalesce(sum(overlapping), 0) as overlapping from touching_wmes;
