-- One row per named LTI of either history. A node keeps its first name, and a name its first node.
-- kind: table

with given as (
    select distinct * from side_ltis
)

select * from given
qualify
    row_number() over (partition by node order by promoted, name) = 1
    and row_number() over (partition by name order by promoted, node) = 1;
