-- One row per parent, attribute and child among the stays, with the `cost` of taking it on the way to a home.
-- A link costs most if another to its child lasts longer, or if it only holds an operator. Next comes a pointer
-- to what a set holds just as long. Any other link costs 1, so that the shortest way wins. Where a child goes from
-- set to set under one attribute, the longest of those links counts for them all. A child `has_choice` if it has
-- several rows.
-- kind: table

with totals as materialized (
    select
        parent, attribute, child, child_until, low_of(parent) as node,
        min(lo) as linked_from, max(hi) as linked_until, sum(hi - lo + 1)::integer as episodes
    from stay_links
    group by parent, attribute, child, child_until
),

node_totals as (
    select subject as node, sum(hi - lo + 1) as node_episodes, bit_xor(ends_hash(lo, hi)) as node_ends from presence
    group by subject
),

slot_totals as (
    select
        low_of(parent) as node, attribute,
        sum(hi - lo + 1) as slot_episodes, bit_xor(ends_hash(lo, hi)) as slot_ends
    from stay_links
    group by node, attribute
),

-- Links that last longer in all than their node must overlap, and those that just fill its time cannot. The rest
-- are sorted to see.
measured as materialized (
    select
        node, attribute, slot_episodes, slot_episodes > node_episodes as is_crowded,
        slot_episodes < node_episodes or (slot_episodes = node_episodes and slot_ends != node_ends) as is_doubtful
    from slot_totals
    inner join node_totals using (node)
),

overlapping as (
    select distinct low_of(parent) as node, attribute, true as has_overlap from stay_links
    semi join measured on low_of(parent) = measured.node and stay_links.attribute = measured.attribute and is_doubtful
    qualify lo <= lag(hi) over (partition by low_of(parent), attribute order by lo)
),

holders as materialized (
    select node, attribute, coalesce(has_overlap, is_crowded) as is_set, slot_episodes from measured
    left join overlapping using (node, attribute)
),

carried as (
    select
        child, attribute, max(episodes) as episodes,
        least(sum(totals.episodes), max(child_until) - high_of(child) + 1)::integer as in_any_set
    from totals
    where
        episodes <= child_until - high_of(child)
        and attribute in (
            select holders.attribute from holders
            where holders.is_set
        )
    group by child, attribute
    having count(*) > 1
),

described as materialized (
    select
        totals.*, slot_episodes, is_set,
        if(node = 0 and is_operator(step), 0, coalesce(in_any_set, episodes)) as durability,
        pair(durability, (is_set or in_any_set is not null)::integer) as offer
    from totals
    inner join holders using (node, attribute)
    inner join attributes using (attribute)
    left join carried using (child, attribute, episodes)
),

best as (
    select child, max(durability) as longest, max(offer) as best_offer, count(*) > 1 as has_choice
    from described
    group by child
)

select
    parent, attribute, child, child_until, linked_from, linked_until, episodes, slot_episodes, is_set as in_set,
    has_choice,
    case
        when durability < greatest(longest, 1) then 1::bigint << 42
        when offer < best_offer then 1 << 21
        else 1
    end as cost
from described
inner join best using (child);
