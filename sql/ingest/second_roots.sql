-- Makes each of $symbols the symbol 0, `root`. WMEs that thereby become the same triple become one.

create temp table second_roots as select unnest($symbols::integer[]) as symbol;

update wmes set attribute = 0
where attribute in (select symbol from second_roots);

update wmes set value = 0
where value in (select symbol from second_roots);

create temp table twins as
select wme, min(wme) over (partition by parent, attribute, value, child) as survivor
from wmes
where attribute = 0 or value = 0
qualify wme != survivor;

update raw_intervals set wme = twins.survivor
from twins
where raw_intervals.wme = twins.wme;

delete from wmes
where wme in (select twins.wme from twins);
