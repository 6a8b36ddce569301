-- One row per candidate key, with the cost of describing the sample by it: 2 for each object and its link, 1 for each
-- of its features, and 2 for each change of one. `met` is that of `key_company`.
-- kind: table

with keyed as materialized (
    select pair(candidate, probe) as subject, lo, hi, object from sampled_objects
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

select
    candidate, count(distinct object) as objects,
    2 * objects + count(*) - count(differs) + 2 * count(*) filter (where differs) as cost, any_value(met) as met
from ordered
inner join key_company using (candidate)
group by candidate;
