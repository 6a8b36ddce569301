-- One row per examined stay, candidate key of its kind, and longest span in which that key has one value there.
-- `candidate_features` has a row for each feature of each candidate.
-- kind: table

with terms as (
    select pair(candidate, probe) as subject, lo, hi, amount
    from feature_terms
    inner join candidate_features using (kind, feature)
)

select high_of(subject) as candidate, low_of(subject) as probe, lo, hi, (total & 18446744073709551615)::ubigint as value
from summed('terms');
