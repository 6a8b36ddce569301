-- The tables into which an smem database is read.

create temp table smem_symbols (symbol bigint, string varchar, integer bigint, float double);
create temp table smem_names (lti bigint, name varchar);
create temp table smem_wmes (lti bigint, attribute bigint, value bigint, child bigint);
