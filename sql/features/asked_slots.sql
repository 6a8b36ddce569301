-- One row per node that is an examined stay or a part of one, and attribute that is `asked` of it there. The `feature`
-- is that attribute's path from the stay, and the `subject` is the node with its depth below the stay.
-- kind: table

select distinct
    subject, kind, holders.steps, attribute, holders.steps || '.' || step as feature, naming_of(step) as naming
from (select distinct pair(depth, low_of(stay)) as subject, kind, steps from examined_parts) as holders
inner join slots on low_of(holders.subject) = slots.node
inner join attributes using (attribute)
inner join asked using (kind)
where starts_with(holders.steps || '.' || step || '.', asked.steps || '.');
