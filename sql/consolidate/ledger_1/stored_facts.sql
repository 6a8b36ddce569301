-- One row per fact of the file, as `known_facts` takes it. That version also wrote values that were over by the time
-- that their object was last seen, and `held` shows which.
-- kind: view

select
    object, node, attribute, value, link, windows, longest, support, run_number as run, first_episode, last_episode,
    runs, runs as runs_ending_so, recency, state as was, pair(run_number, last_episode) as held,
    case when reason in ('superseded', 'not in that episode') then reason end as objection,
    coalesce(bool_or(reason = 'superseded') over (partition by object, attribute), false) as changed,
    link and (object, attribute) in (
        select (notes.object, notes.attribute) from object_notes as notes
        where notes.kind = 'crowded'
    ) as multivalued
from ledger_file;
