-- One row per float that has more than six decimals.
-- kind: view

select symbol from symbols
where float != printf('%.6f', float)::double;
