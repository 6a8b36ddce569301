-- One row per kind. It `is_set` if two of it were ever there at once with one home, and `has_siblings` if that home
-- held both. It `is_chain` if it hangs on its like, as in a list. Its `attributes` are all that its nodes ever have,
-- and its `constants` those with such a value. `naming` says how far the best of those that vary sounds like a name.
-- kind: table

with ordered as (
    select *, lo <= lag(hi) over (partition by parent, attribute order by lo) as overlaps_last from homes
),

totals as (
    select
        kind, any_value(step) as step, min((length(steps), steps))[2] as steps,
        coalesce(bool_or(overlaps_last), false) as is_set, bool_or(in_set) as has_siblings, bool_or(moves) as moves,
        min(parent) != max(parent) as has_several_parents
    from ordered
    inner join stay_paths using (stay)
    group by kind
),

held as (
    select kind, attribute, min(least_value) != max(greatest_value) as constant_varies
    from (select distinct kind, node from homes)
    inner join slots using (node)
    group by kind, attribute
),

contents as (
    select
        kind, list(distinct step order by step) as attributes,
        list(distinct step order by step) filter (where constant_varies is not null) as constants,
        max(if(constant_varies, naming_of(step), 0)) as naming
    from held
    inner join attributes using (attribute)
    group by kind
)

select
    kind, step, steps, is_set, has_siblings, moves, has_several_parents,
    kind = step || '.' || step and not has_siblings as is_chain,
    coalesce(attributes, []) as attributes,
    coalesce(constants, []) as constants,
    coalesce(naming, 0) as naming
from totals
left join contents using (kind)
order by steps, kind;
