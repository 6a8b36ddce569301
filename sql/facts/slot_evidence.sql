-- One row per object and attribute of a followed fact, over all its values in this input, however brief: whether it had
-- several, whether it is `multivalued`, with two at once, and the last position by $at in which it had any.
-- kind: table

with own as materialized (
    select identity, attribute, hash(link, target) as value, lo, hi from fact_windows
    semi join followed_facts using (identity, attribute)
),

totals as materialized (
    select
        identity, attribute, min(value) != max(value) as has_several,
        coalesce(max(least(hi, $at)) filter (where lo <= $at), 0) as last_held
    from own
    group by identity, attribute
),

two_at_once as (
    select identity, attribute from own
    inner join totals using (identity, attribute)
    where has_several
    qualify lo <= lag(hi) over (partition by identity, attribute order by lo)
    union
    select identity, attribute from recalled_facts
    where multivalued
)

select totals.*, two_at_once.identity is not null as multivalued
from totals
left join two_at_once using (identity, attribute);
