-- One row per span of a constant or a reference that is `asked` of an examined stay or one of its parts. The
-- `feature` is its path from that stay. A reference's `value` is its target's identity among the `targets`; one to
-- the stay's own kind is left out, as identity would rest on itself.
-- kind: table

with parts as materialized (
    select *, pair(depth, low_of(stay)) as subject from examined_parts
),

asked_slots as (
    select distinct subject, node, attribute
    from (select distinct subject, low_of(stay) as node, kind, steps from parts) as holders
    inner join slots using (node)
    inner join attributes using (attribute)
    inner join asked using (kind)
    where starts_with(holders.steps || '.' || step || '.', asked.steps || '.')
),

-- In a sample, this spares the lookup of nearly all intervals.
stretches as (
    select 0 as subject, lo >> 10 as lo, hi >> 10 as hi from examined
    group by all
),

held as materialized (
    select subject, wmes.attribute, value, child, lo, hi
    from asked_slots
    inner join wmes on asked_slots.node = wmes.parent and asked_slots.attribute = wmes.attribute
    inner join intervals using (wme)
    where
        lo >> 10 != hi >> 10
        or lo >> 10 in (select unnest(range(each.lo, each.hi + 1)) from merged('stretches', 0) as each)
),

owned as materialized (
    select
        probe, kind, stay, branch, first_step, attribute, value, child as subject, found.lo, found.hi,
        steps || '.' || step as feature, naming_of(step) as naming
    from intersected('held', 'parts') as found
    inner join parts on found.subject = parts.subject and found.cover_lo = parts.lo
    inner join attributes using (attribute)
    where exists (
        select 1 from asked
        where asked.kind = parts.kind and starts_with(parts.steps || '.' || attributes.step || '.', asked.steps || '.')
    )
),

links as (
    select * from owned
    where subject is not null
),

nodes as (
    select node as subject, lo, hi from targets
)

select
    probe, kind, branch, first_step, feature, naming, type_name(string, integer) as type,
    spelling(string, integer, float) as value, lo, hi
from owned
inner join symbols on owned.value = symbols.symbol
union all
select
    probe, found.kind, branch, first_step, feature, 0 as naming, 'reference' as type,
    '@' || identity as value, found.lo, found.hi
from intersected('links', 'nodes') as found
inner join targets on found.subject = targets.node and found.cover_lo = targets.lo
anti join homes on targets.stay = homes.stay and found.stay = homes.parent and found.attribute = homes.attribute
where targets.kind != found.kind;
