-- One row per band of window lengths: 1, 2 to 4, 5 to 9, 10 to 19 and so on.
-- kind: table

select (digit * 10 ** power)::bigint as at_least
from (select unnest([1, 2, 5]) as digit)
cross join (select unnest(range(10)) as power)
where at_least <= (select max(hi) from spans);
