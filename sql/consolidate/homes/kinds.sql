-- One row per kind. It `is_set` if two of it were ever there at once with one home, and `has_siblings` if that home
-- held both. Its `constants` are the attributes under which its nodes ever have a symbol.
-- kind: table

with by_node as materialized (
    select
        kind, node, step, steps, bool_or(in_set) as in_set, bool_or(moves) as moves,
        bool_or(is_under_a_set) as is_under_a_set
    from homes
    inner join stay_paths using (stay)
    group by kind, node, step, steps
),

totals as materialized (
    select
        kind, any_value(step) as step, min((length(steps), steps))[2] as steps, bool_or(in_set) as has_siblings,
        bool_or(moves) as moves, bool_or(is_under_a_set) as is_under_a_set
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

contents as (
    select kind, list(distinct step order by step) as constants
    from (select distinct kind, node from by_node)
    inner join slots using (node)
    inner join attributes using (attribute)
    where has_constant
    group by kind
)

select
    kind, step, steps, kind in (select sets.kind from sets) as is_set, is_under_a_set, has_siblings,
    coalesce(constants, []) as constants
from totals
left join contents using (kind)
order by steps, kind;
