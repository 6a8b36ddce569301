-- As `asked`: one row per kind and feature of a candidate key.
-- kind: view

select distinct kind, feature as steps from candidate_features;
