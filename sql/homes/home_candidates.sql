-- One row per parent, attribute and child among the stays, with the `cost` of taking it on the way to a home.
-- A link costs most if another to its child lasts longer, or if it only holds an operator. Next comes a pointer
-- to what a set holds just as long. Any other link costs 1, so that the shortest way wins.
-- kind: table

with ordered as (
    select
        low_of(parent) as node, attribute, hi - lo + 1 as episodes,
        lo <= lag(hi) over (partition by low_of(parent), attribute order by lo) as overlaps_last
    from stay_links
),

holders as (
    select node, attribute, coalesce(bool_or(overlaps_last), false) as is_set, sum(episodes) as slot_episodes
    from ordered
    group by node, attribute
),

totals as (
    select
        parent, attribute, child, child_until, low_of(parent) as node,
        min(lo) as linked_from, max(hi) as linked_until, sum(hi - lo + 1)::integer as episodes
    from stay_links
    group by parent, attribute, child, child_until
),

described as materialized (
    select totals.*, slot_episodes, is_set, if(node = 0 and is_operator(step), 0, episodes) as durability
    from totals
    inner join holders using (node, attribute)
    inner join attributes using (attribute)
),

best as (
    select child, max(durability) as longest, max(pair(durability, is_set::integer)) as best_offer from described
    group by child
)

select
    parent, attribute, child, child_until, linked_from, linked_until, episodes, slot_episodes, is_set as in_set,
    case
        when durability < greatest(longest, 1) then 1::bigint << 42
        when pair(durability, is_set::integer) < best_offer then 1 << 21
        else 1
    end as cost
from described
inner join best using (child);
