-- One row per float. A NaN has no value.
-- kind: view

select symbol as s_id, float as symbol_value from symbols
where string is null and integer is null
order by symbol;
