-- One row per object that semantic memory is to hold, with how many facts.
-- kind: table

with mentions as (
    select object, 1 as facts from ledger
    where state = 'written'
    union all
    select value as object, 0 as facts from ledger
    where state = 'written' and link
)

select object, kind, steps, owner, is_thing, seen, sum(facts)::bigint as facts from mentions
inner join known_objects using (object)
group by all;
