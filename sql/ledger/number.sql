-- Puts the ledger's rows in order. What is known of an object rides on the first row that mentions it, so that
-- every row is a fact. Returns how many rows there are.

create temp table numbered as
select *, row_number() over (order by steps, object, attribute, value) as line from ledger;

create temp table riders as
with mentions as (
    select name as object, min(line) as line
    from (select unnest([object, case when link then value end]) as name, line from numbered)
    group by name
),

all_clues as (
    select * from clues
    union all by name
    select object, 'path' as kind, steps as value from objects
)

select line, struct_pack(object, kind, attribute, value, run, node, first_episode, last_episode) as clue
from all_clues
inner join mentions using (object)
order by line;

create temp table carried as
select line, [clue] as clues from riders
where false;

select count(*) as lines from numbered;
