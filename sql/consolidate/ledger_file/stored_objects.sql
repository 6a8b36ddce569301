-- One row per object that a ledger's file describes, as `known_objects` takes it.
-- kind: view

select unnest(about) from ledger_file
where about is not null
union all
select unnest(about_value) from ledger_file
where about_value is not null;
