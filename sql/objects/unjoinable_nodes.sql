-- One row per set and node on which no stay of it can be joined to another. The set has no key, or its key is one
-- constant of its own, and each value that the node has is there once in the run, for under $threshold episodes.
-- The node `is_always_keyed` if it has a value throughout those stays.
-- A key that may hold under several parents or for several kinds is judged by all its values, so it has no rows.
-- kind: table

with own_keys as materialized (
    select kind, min(feature) as feature from candidate_features
    group by kind
    qualify count(*) = 1 and count(*) over (partition by min(feature)) = 1
),

key_attributes as materialized (
    select kind, attribute from own_keys
    inner join kinds using (kind)
    inner join attributes on own_keys.feature = '.' || attributes.step
    where not has_several_parents
),

nodes as materialized (
    select kind, node, bit_xor(ends_hash(lo, hi)) as ends from homes
    inner join kinds using (kind)
    where
        is_set and $threshold > 1 and (
            kind in (select key_attributes.kind from key_attributes)
            or kind not in (select candidate_features.kind from candidate_features)
        )
    group by kind, node
),

held as materialized (
    select
        hash(kind, spelling(string, integer, float)) as key_value, kind, node, ends_hash(lo, hi) as ends,
        child is not null or hi - lo + 1 >= $threshold as may_last
    from nodes
    inner join key_attributes using (kind)
    inner join wmes on nodes.node = wmes.parent and key_attributes.attribute = wmes.attribute
    inner join intervals using (wme)
    left join symbols on wmes.value = symbols.symbol
),

recurring as (
    select key_value from held
    group by key_value
    having count(*) > 1 or bool_or(may_last)
),

keyed as (
    select kind, node, bit_xor(ends) as ends from held
    group by kind, node
)

select kind, node, coalesce(nodes.ends = keyed.ends, false) as is_always_keyed
from nodes
left join keyed using (kind, node)
where node not in (
    select held.node from held
    semi join recurring using (key_value)
);
