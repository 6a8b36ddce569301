-- One row per span of a constant or a reference that is `asked` of an examined stay or one of its parts. The
-- `feature` is its path from that stay. A reference's `value` is its target's identity among the `targets`; one to
-- the stay's own kind is left out, as identity would rest on itself.
-- kind: table

with parts as materialized (
    select *, pair(depth, low_of(stay)) as subject from examined_parts
),

asked_slots as materialized (
    select distinct
        subject, kind, holders.steps, attribute, holders.steps || '.' || step as feature, naming_of(step) as naming
    from (select distinct subject, low_of(stay) as node, kind, steps from parts) as holders
    inner join slots using (node)
    inner join attributes using (attribute)
    inner join asked using (kind)
    where starts_with(holders.steps || '.' || step || '.', asked.steps || '.')
),

held as materialized (
    select subject, wmes.attribute, value, child, lo, hi
    from (select distinct subject, attribute from asked_slots) as wanted
    inner join wmes on low_of(wanted.subject) = wmes.parent and wanted.attribute = wmes.attribute
    inner join examined_intervals using (wme)
),

owned as materialized (
    select
        probe, parts.kind, stay, branch, first_step, found.attribute, value, child as subject, found.lo, found.hi,
        feature, naming
    from intersected('held', 'parts') as found
    inner join parts on found.subject = parts.subject and found.cover_lo = parts.lo
    inner join asked_slots as slot
        on
            found.subject = slot.subject and found.attribute = slot.attribute
            and parts.kind = slot.kind and parts.steps = slot.steps
),

links as (
    select * from owned
    where subject is not null
),

nodes as (
    select node as subject, lo, hi from targets
    where node in (select links.subject from links)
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
