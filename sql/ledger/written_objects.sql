-- One row per object that semantic memory is to hold, with how many facts.
-- kind: table

with mentions as (
    select object, 1 as facts from ledger
    where state = 'written'
    union all
    select value as object, 0 as facts from ledger
    where state = 'written' and link
),

counted as (
    select object, sum(facts)::bigint as facts from mentions
    group by object
)

select object, kind, steps, is_alone, facts from counted
inner join known_objects using (object);
