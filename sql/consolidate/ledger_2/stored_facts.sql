-- One row per fact of the file, as `known_facts` takes it. One that was still so held when its object was last seen,
-- or if it links to something that left before that, when that was.
-- kind: view

select
    ledger_file.* exclude (path, state, reason, run, run_number, about, about_value)
    replace (link and multivalued as multivalued),
    run_number as run, state as was, if(objection is null, least(own.seen, child.seen), null) as held
from ledger_file
inner join stored_objects as own using (object)
left join stored_objects as child on ledger_file.value = child.object;
