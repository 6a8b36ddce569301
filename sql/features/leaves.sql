-- One row per span of a constant or a reference among the `examined_wmes`. A reference is a link that is not its
-- child's home. Its value is that child's identity among the `targets`; one to the stay's own kind is left out, as
-- identity would rest on itself. The `amount` is a hash of the feature and the value.
-- kind: table

with links as materialized (
    select link.* exclude (child), child as subject
    from examined_wmes as link
    anti join homes
        on
            link.stay = homes.parent and link.attribute = homes.attribute and link.child = homes.node
            and link.lo between homes.lo and homes.hi
    where child is not null
),

nodes as materialized (
    select node as subject, lo, hi, kind, identity from targets
    where node in (select links.subject from links)
)

select
    probe, kind, branch, first_step, feature, naming, type_name(string, integer) as type,
    digest(feature || ' ' || spelling(string, integer, float)) as amount, lo, hi
from examined_wmes
inner join symbols on examined_wmes.value = symbols.symbol
union all
select
    probe, found.kind, branch, first_step, feature, 0 as naming, 'reference' as type,
    digest(feature || ' @' || identity) as amount, found.lo, found.hi
from intersected('links', 'nodes') as found
inner join nodes on found.subject = nodes.subject and found.cover_lo = nodes.lo
where nodes.kind != found.kind;
