-- How many objects semantic memory is to hold.

select count(distinct name) as objects
from (
    select unnest([object, case when link then value end]) as name from ledger
    where state = 'written'
);
