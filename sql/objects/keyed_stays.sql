-- As `examined`: one row per stay that is `told_apart`, of a kind that has a key.
-- kind: table

select row_number() over ()::integer as probe, stay, kind, parent, lo, hi from told_apart
where kind in (select candidate_features.kind from candidate_features);
