-- One row per fact of a ledger of version 1, as `known_facts` takes it.
-- kind: view

select
    object, node, attribute, value, link, windows, longest, support, run_number as run, first_episode, last_episode,
    runs, runs as runs_ending_so, recency, state as was,
    case when reason in ('superseded', 'not in that episode') then reason end as objection,
    coalesce(bool_or(reason = 'superseded') over (partition by object, attribute), false) as changed,
    (object, attribute) in (
        select (notes.object, notes.attribute) from first_ledger_object_notes as notes
        where notes.kind = 'crowded'
    ) as multivalued
from ledger_file;
