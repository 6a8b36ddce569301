-- One row per WME: `wmes` as users query it. See docs/queries.md.
-- kind: view

select * from wmes;
