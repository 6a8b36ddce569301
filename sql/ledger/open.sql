-- Reads `stored_ledger`. Returns how many of its objects are numbered LTIs.

insert into evidence by name
select
    object, node, attribute, value, link, windows, longest, support, run_number as run,
    first_episode, last_episode, runs, recency, false as holds, state as was
from stored_ledger;

insert into clues by name
select unnest(stored_ledger.clues, recursive := true) from stored_ledger;

insert into objects
select object, value as steps from clues
where kind = 'path';

delete from clues
where kind = 'path';

select count(*) as numbered from objects
where regexp_full_match(object, '@[0-9]+');
