-- One row per sampled stay, feature, and longest span in which the feature has one value there.
-- kind: table

with terms as (
    select struct_pack(probe, kind, feature) as subject, lo, hi, amount from feature_terms
)

select subject.probe, subject.kind, subject.feature, lo, hi, total as value from summed('terms');
