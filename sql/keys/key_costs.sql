-- One row per candidate key, with the cost of describing the sample by it: 2 for each object and its link, 1 for each
-- of its features, and 2 for each change of one. Objects of the candidates in $kind_wide keep their identity from
-- parent to parent.
-- kind: table

with keyed as materialized (
    select
        pair(candidate, probe) as subject, key_values.lo, key_values.hi,
        hash(value, if(list_contains($kind_wide::integer[], candidate), 0, parent)) as object
    from key_values
    inner join examined using (probe)
),

described as materialized (
    select pair(candidate, probe) as subject, hash(feature) as feature, value, lo, hi
    from feature_values
    inner join (select distinct candidate, kind from candidate_features) using (kind)
),

ordered as (
    select
        high_of(keyed.subject) as candidate, object,
        value != lag(value) over (partition by high_of(keyed.subject), object, feature order by found.lo) as differs
    from intersected('described', 'keyed') as found
    inner join keyed on found.subject = keyed.subject and found.cover_lo = keyed.lo
)

select candidate, 2 * count(distinct object) + count(*) - count(differs) + 2 * count(*) filter (where differs) as cost
from ordered
group by candidate;
