-- One row per fact of a ledger's file, as `known_facts` takes it. A date or a part of one episode does not come again,
-- so once it is retracted it is forgotten.
-- kind: view

select * exclude (path, state, reason, run, run_number, about, about_value), run_number as run, state as was
from ledger_file
where
    state != 'retracted' or (
        attribute != date_attribute() and object in (
            select stored_objects.object from stored_objects
            where identity is not null
        )
    );
