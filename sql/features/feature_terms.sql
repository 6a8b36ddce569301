-- One row per span of a term of a feature. A feature's value is the sum of its terms' hashes, so it may be a set.
-- A leaf is a term of its own path, and a part is a term of its attribute.
-- kind: view

select probe, kind, feature, naming, type, lo, hi, amount from leaves
union all
select probe, kind, feature, 0 as naming, 'branch' as type, lo, hi, amount from branch_terms;
