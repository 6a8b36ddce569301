-- One row per object of a ledger of version 1, as `known_objects` takes it, with the last span in which it had a node.
-- kind: view

with last_spans as (
    select object, run, node, first_episode, last_episode, pair(run, last_episode) as recency
    from first_ledger_object_notes
    where kind = 'lifetime'
    qualify row_number() over (partition by object order by recency desc, node asc) = 1
)

select object, value as steps, last_spans.* exclude (object)
from first_ledger_object_notes
left join last_spans using (object)
where kind = 'path';
