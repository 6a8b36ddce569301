-- Lays out the walk from the top state, along the links among `moves`.

create or replace temp table arcs as
select key, target, lo, hi
from prior_intervals
inner join moves using (wme)
where wme < 0 and target is not null;

create or replace temp table seeds as
select pair(0, 0) as key, 1 as lo, max(hi) as hi from prior_spans;
