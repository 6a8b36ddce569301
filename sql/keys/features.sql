-- One row per kind and feature. It `varies` if it ever has two values, or is ever missing.
-- kind: table

with typed as (
    select
        kind, feature, max(naming) as naming,
        bool_and(type in ('integer', 'float')) as is_number, bool_or(type = 'float') as is_float,
        bool_or(type = 'reference') as is_reference, bool_or(type = 'branch') as is_branch
    from feature_terms
    group by kind, feature
),

spread as (
    select kind, feature, min(value) != max(value) as differs, sum(hi - lo + 1) as episodes from feature_values
    group by kind, feature
),

whole as (
    select kind, sum(hi - lo + 1) as all_episodes from examined
    group by kind
)

select typed.*, differs or episodes < all_episodes as varies
from typed
inner join spread using (kind, feature)
inner join whole using (kind)
order by kind, feature;
