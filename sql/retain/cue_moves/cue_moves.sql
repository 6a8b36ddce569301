-- One row per move that lies on the paths. A link that leads nowhere still does, if a path names its attribute or a
-- sibling's leads on, because the matcher pauses at the end of every link that it has found.
-- kind: table

with slots as materialized (
    select distinct low_of(subject) as state, attribute
    from leading_moves
    inner join wmes using (wme)
)

select wme, subject, target, included, attribute, value
from moves
inner join wmes using (wme)
where letter != 0 or (low_of(subject), attribute) in (select (slots.state, slots.attribute) from slots);
