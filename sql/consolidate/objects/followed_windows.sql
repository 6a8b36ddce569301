-- One row per window of a followed object's node that may matter: that of any link, and of a constant if its attribute
-- is in the ledger or ever has one for $threshold episodes, if a seam may join it to another, or if $everything counts.
-- A date that an agent has retrieved from an earlier script is no fact of its world.
-- kind: table

with promising as (
    select distinct attribute from wmes
    where
        wme in (
            select windows.wme from windows
            where windows.wme > 0 and hi - lo + 1 >= $threshold
        )
    union
    select attribute from attributes
    where spelling in (select known_facts.attribute from known_facts)
),

nodes as (
    select node, bool_or(has_seams) as has_seams from followed_sightings
    group by node
),

followed_slots as (
    select
        node as parent, attribute,
        has_seams or $everything or attribute in (select promising.attribute from promising) as with_constants
    from slots
    inner join nodes using (node)
    inner join attributes using (attribute)
    where spelling != date_attribute()
)

select wme, parent, attribute, value, child, lo, hi
from wmes
inner join followed_slots using (parent, attribute)
inner join windows using (wme)
where wme < 0 or with_constants;
