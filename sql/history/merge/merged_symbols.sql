-- One row per symbol of either history.
-- kind: table

select distinct number as symbol, string, integer, float from symbol_numbers;
