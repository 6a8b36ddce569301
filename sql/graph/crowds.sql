-- Adds to `crowded` each attribute of a fact that had two values at once on its object.

insert into crowded
with slots as (
    select object, attribute from facts
    union
    select object, attribute from known_facts
),

values_held as (
    select object, attribute, case when link then -1 - target else target end as value, lo, hi
    from fact_parts
    inner join slots using (object, attribute)
),

-- Most attributes have one value for good, and need no sorting.
varied as (
    select object, attribute from values_held
    group by all
    having min(value) != max(value)
),

ordered as (
    select object, attribute, lo <= lag(hi) over in_time and value != lag(value) over in_time as overlaps_other
    from values_held
    inner join varied using (object, attribute)
    window in_time as (partition by object, attribute order by lo, hi, value)
)

select distinct object, attribute from ordered
where overlaps_other;
