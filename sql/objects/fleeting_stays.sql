-- One row per stay that is part of nothing that lasts $threshold episodes, and so need not be told apart. Either it
-- `is_member` of a set, on one of the `unjoinable_nodes`, and is short or always has a brief key, or it is a part of
-- such a member. Nothing refers to the member or its parts, and nothing else hangs on them.
-- kind: table

with recursive members as (
    select stay, hi, is_referenced from homes
    inner join unjoinable_nodes using (kind, node)
    where hi - lo + 1 < $threshold or is_always_keyed
),

-- No key is sought for these, and so each rests on its parent alone. They are all but the `open_kinds` of identity.py.
part_kinds as (
    select kind from kinds
    anti join candidate_features using (kind)
    where not (is_set or is_chain or naming > 0)
),

below as materialized (
    select stay, parent, hi, is_referenced or kind not in (select part_kinds.kind from part_kinds) as matters
    from homes
),

walk (stay, hi, member, matters) as (
    select stay, hi, stay as member, is_referenced from members
    union all
    select below.stay, below.hi, member, below.matters
    from walk
    inner join below on walk.stay = below.parent
    where not walk.matters
)

select stay, hi, stay = member as is_member from walk
where member not in (
    select telling.member from walk as telling
    where telling.matters
);
