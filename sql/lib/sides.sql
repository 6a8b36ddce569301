-- The rows of a relation of each of two histories. `side` is 1 for the first and 2 for the second.
create macro sided(one, other) as table (
    select 1 as side, * from query_table(one)
    union all
    select 2 as side, * from query_table(other)
);
