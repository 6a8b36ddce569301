-- One row per kind. It `is_set` if two of it were ever there at once with one home, and `has_siblings` if that home
-- held both. It `is_chain` if it hangs on its like, as in a list. Its `attributes` are all that its nodes ever have,
-- and its `constants` those with such a value. `naming` says how far the best of those that vary sounds like a name.
-- kind: table

with by_node as materialized (
    select
        kind, node, step, steps, bool_or(in_set) as in_set, bool_or(moves) as moves,
        min(parent) as least_parent, max(parent) as greatest_parent
    from homes
    inner join stay_paths using (stay)
    group by kind, node, step, steps
),

totals as materialized (
    select
        kind, any_value(step) as step, min((length(steps), steps))[2] as steps, bool_or(in_set) as has_siblings,
        bool_or(moves) as moves, min(least_parent) != max(greatest_parent) as has_several_parents
    from by_node
    group by kind
),

-- Stays that never outlast a link that holds one at a time cannot meet.
doubtful as not materialized (
    select kind, parent, attribute, lo, hi from homes
    semi join totals on homes.kind = totals.kind and (totals.has_siblings or totals.moves)
),

-- Those that last longer in all than their stretch of time must meet, and need no sorting.
crowded as materialized (
    select kind from doubtful
    group by kind, parent, attribute
    having sum(hi - lo + 1) > max(hi) - min(lo) + 1
),

sets as (
    select kind from crowded
    union
    select kind from doubtful
    anti join crowded using (kind)
    qualify lo <= lag(hi) over (partition by parent, attribute order by lo)
),

held as (
    select kind, attribute, min(least_value) != max(greatest_value) as constant_varies
    from (select distinct kind, node from by_node)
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
    kind, step, steps, kind in (select sets.kind from sets) as is_set, has_siblings, moves, has_several_parents,
    kind = step || '.' || step and not has_siblings as is_chain,
    coalesce(attributes, []) as attributes,
    coalesce(constants, []) as constants,
    coalesce(naming, 0) as naming
from totals
left join contents using (kind)
order by steps, kind;
