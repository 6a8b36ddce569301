-- One row: how many `faults` there are, each a sentence, and the first of them.
-- kind: view

select count(*) as found, min(fault) as example from faults;
