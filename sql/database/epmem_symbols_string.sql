-- One row per string.
-- kind: view

select symbol as s_id, string as symbol_value from symbols
where string is not null
order by symbol;
