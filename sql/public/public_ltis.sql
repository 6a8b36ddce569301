-- One row per named LTI: `ltis` as users query it. See docs/queries.md.
-- kind: view

select * from ltis;
