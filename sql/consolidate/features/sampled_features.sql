-- One row per row of `examined` and feature, with the moments at which the stay is there, and at which the feature has
-- each value. `changes` counts those between the moments too. A stay that holds no constant has one row, of nulls.
-- kind: table

with held as (
    select
        terms.stay, since as lo, feature, bool_or(string is null) as is_number,
        if(min(value) = max(value), 0, count(distinct terms.lo) - 1) as changes,
        list((value, (terms.lo - 1) // stride + 1, terms.hi // stride))
        filter (where terms.hi // stride > (terms.lo - 1) // stride) as spans
    from terms
    inner join examined on terms.stay = examined.stay and since = examined.lo
    inner join symbols on terms.value = symbols.symbol
    group by terms.stay, since, feature
)

select
    family, kind, stay, parent, (lo - 1) // stride + 1 as first_moment, hi // stride as last_moment,
    steps_of(feature) as steps, is_number, changes, coalesce(spans, []) as spans
from examined
left join held using (stay, lo)
order by stay, lo, feature;
