-- One row per integer.
-- kind: view

select symbol as s_id, integer as symbol_value from symbols
where integer is not null
order by symbol;
