-- One row per symbol as read, with one of the three values set. Symbol 0 must be the string `root`, and symbol 1
-- `operator*`.
-- kind: appended

create table raw_symbols (symbol integer, string varchar, integer bigint, float double);
