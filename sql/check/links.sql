-- Lays out the walk that finds when the top state reaches each node.

create temp table arcs as
select parent as key, child as target, lo, hi
from intervals
inner join wmes using (wme)
where wme < 0;

create temp table seeds as select 0 as key, 1 as lo, max(hi) as hi from spans;
