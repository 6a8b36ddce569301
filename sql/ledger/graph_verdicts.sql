-- As `verdicts`: one row per fact of the ledger, with the reason why it is not to be written, or null.
-- kind: view

select
    screened_facts.* replace (
        case
            when reason is not null then reason
            when object not in (select reached_objects.object from reached_objects) then 'not reached'
            when
                (object, attribute, value) in (select (s.object, s.attribute, s.value) from smem_facts as s)
                and coalesce(was != 'written', true) then 'already in smem'
        end as reason
    )
from screened_facts;
