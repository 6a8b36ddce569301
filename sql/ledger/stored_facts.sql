-- One row per row of a ledger's file, as `known_facts` takes it.
-- kind: view

select * exclude (path, state, reason, run, run_number, about, about_value), run_number as run, state as was
from ledger_file;
