-- One row per link, and per slot of constants. For what a filter can ever reach, one constant a slot will do.
-- kind: table

select wme, parent, attribute, child from wmes
where wme < 0
union all
select min(wme) as wme, parent, attribute, null as child from wmes
where wme > 0
group by parent, attribute;
