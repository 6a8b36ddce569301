-- One row per followed object that has no key, with its `look`: a hash of all its features but numbers. `lookalikes` is
-- how many of that look its parent ever held at once.
-- kind: table

with looks as materialized (
    select
        identity,
        digest(coalesce(sum(amount) filter (where type in ('string', 'reference')), 0)::varchar) as look
    from keyless_objects
    left join feature_terms using (probe)
    group by identity
),

present as materialized (
    select identity, look, hash(parent, kind, look) as subject, lo, hi, 1 as amount
    from looks
    inner join followed_objects using (identity)
),

most_at_once as (
    select subject, max(total)::integer as lookalikes from summed('present')
    group by subject
)

select identity, look, lookalikes from present
inner join most_at_once using (subject);
