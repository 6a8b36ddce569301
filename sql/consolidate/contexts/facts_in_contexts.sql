-- One row per fact that is common to all contexts, and per fact of a context's copy of an object, as of position $last.
-- A copy repeats only two things that are common: the link to a copy below it, and in a set its key, from $keys.
-- kind: table

with key_features as (
    select kind, feature from (select unnest($keys::struct(kind varchar, feature varchar)[], recursive := true))
    inner join kinds using (kind)
    where is_set
),

repeated as (
    select own.context, common_facts.*
    from common_facts
    inner join attributes using (attribute)
    inner join context_copies as own using (identity)
    semi join key_features on own.kind = key_features.kind and '.' || step = feature
    union
    select below.context, common_facts.*
    from common_facts
    inner join context_copies as below on link and target = below.identity and common_facts.identity = below.parent
),

placed as (
    select null::ubigint as context, * from common_facts
    union all
    select * from repeated
    union all
    select * from context_facts
),

beginnings as (
    select 0 as subject, first_seen as lo, first_seen as hi from contexts
),

held as (
    select 0 as subject, * from path_values
),

spelt as (
    select
        placed.context, coalesce(own.copy, parents.object) as object, attributes.spelling as attribute, link,
        fact_value(link, coalesce(below.copy, children.object), string, integer, float) as value
    from placed
    inner join attributes using (attribute)
    inner join followed_objects as parents using (identity)
    left join context_copies as own using (context, identity)
    left join symbols on if(link, null, target) = symbols.symbol
    left join followed_objects as children on if(link, target, null) = children.identity
    left join context_copies as below on placed.context = below.context and if(link, target, null) = below.identity
    union
    select context, copy as object, name as attribute, link, value
    from intersected('held', 'beginnings') as found
    inner join contexts on found.lo = contexts.first_seen
    inner join context_copies using (context)
    where identity = 0
),

evidence as (
    select * exclude (is_rare) from contexts
    union all
    select
        null as context, sum(windows) as windows, max(longest) as longest, sum(support) as support,
        min(first_seen) as first_seen, max(last_seen) as last_seen
    from contexts
)

select
    object, null::integer as node, attribute, value, link, windows, longest, support,
    0 as new_windows, 0 as new_support,
    first_seen, last_seen, last_seen as held_until,
    $last::integer as held, false as changed, false as multivalued, false as contains
from spelt
inner join evidence on spelt.context is not distinct from evidence.context;
