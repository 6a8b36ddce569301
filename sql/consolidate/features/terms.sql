-- One row per span of a constant that is asked of an examined stay: its own, or one up to two links below it, through
-- nodes that nothing else refers to. The `feature` is its path from the stay, and `branch` the node just below that.
-- What is of the stay's own family, such as the next entry of a list, does not describe it. `since` is where the
-- row of `examined` begins, which with $sampling is not always where its stay does.
-- kind: table

with below as not materialized (
    select parent as subject, stay as child, step, kind as own_kind, linked_from as lo, linked_until as hi from homes
    where not is_referenced
),

-- A key seldom lies below its node, and then there are none of these.
first_steps as (
    select distinct asked.kind, step from attributes
    inner join asked on on_one_line(steps, '.' || step)
),

children as materialized (
    select
        examined.stay, examined.lo as since, examined.kind, child as subject, child as branch, '.' || step as steps,
        greatest(below.lo, examined.lo) as lo, least(below.hi, examined.hi) as hi
    from examined
    inner join below on examined.stay = below.subject
    semi join first_steps using (kind, step)
    anti join asked on examined.family = asked.family and below.own_kind = asked.kind
    where below.lo <= examined.hi and examined.lo <= below.hi
),

holders as materialized (
    select stay, lo as since, kind, pair(0, low_of(stay)) as subject, null::bigint as branch, '' as steps, lo, hi
    from examined
    union all
    select stay, since, kind, pair(1, low_of(subject)) as subject, branch, steps, lo, hi from children
    union all
    select
        stay, since, kind, pair(2, low_of(child)) as subject, branch, steps || '.' || step as steps,
        greatest(below.lo, children.lo) as lo, least(below.hi, children.hi) as hi
    from children
    inner join below using (subject)
    where below.lo <= children.hi and children.lo <= below.hi
),

wanted as materialized (
    select distinct subject, kind, nodes.steps, attribute, nodes.steps || '.' || step as feature
    from (select distinct subject, kind, steps from holders) as nodes
    inner join slots on low_of(nodes.subject) = slots.node and has_constant
    inner join attributes using (attribute)
    inner join asked using (kind)
    where starts_with(feature || '.', asked.steps || '.') or (asked.steps = '.' and nodes.steps = '')
),

-- In a sample, this spares the lookup of nearly every interval.
stretches as (
    select distinct lo >> 10 as stretch from examined
),

nearby as (
    select * from intervals
    where wme > 0 and (not $sampling or lo >> 10 != hi >> 10 or lo >> 10 in (select stretch from stretches))
),

held as materialized (
    select subject, wmes.attribute, value, lo, hi
    from (select distinct subject, attribute from wanted) as slot
    inner join wmes on low_of(slot.subject) = wmes.parent and slot.attribute = wmes.attribute
    inner join nearby using (wme)
)

select stay, since, holders.kind, branch, feature, value, found.lo, found.hi
from intersected('held', 'holders') as found
inner join holders on found.subject = holders.subject and found.cover_lo = holders.lo
inner join wanted
    on
        found.subject = wanted.subject and found.attribute = wanted.attribute
        and holders.kind = wanted.kind and holders.steps = wanted.steps;
