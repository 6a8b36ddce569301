-- Lays out the walk that finds when the top state reaches each node.

-- One row per window, keyed by its parent. `target` is a symbol, or for a link a node.
create temp table held as
select wme, parent as key, attribute, child as target, lo, hi
from link_windows
inner join wmes using (wme)
where wme < 0;

insert into held
select wme, parent as key, attribute, value as target, lo, hi
from intervals
inner join wmes using (wme)
where wme > 0;

create table arcs as
select key, target, lo, hi from held
where wme < 0 and target != 0;

create table seeds as
select 0 as key, 1 as lo, max(hi) as hi from spans;

create temp table key_attributes as
select symbol as attribute from symbols
where list_contains($keys::varchar[], string);
