-- One row per symbol of the agent's smem database.
-- kind: appended

create table smem_symbols (symbol bigint, string varchar, integer bigint, float double);
