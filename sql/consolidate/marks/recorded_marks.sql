-- One row: the lowest and the highest LTI number that the episodes mark, the lowest in the upper half of 1 to $top,
-- and the letters that start the names of marked LTIs.
-- kind: table

select
    coalesce(min(lti), $top) as lowest,
    coalesce(max(lti), 0) as highest,
    coalesce(min(lti) filter (where lti > $top // 2), $top + 1) as lowest_high,
    (select coalesce(list(distinct lower(ltis.name[1])), []) from ltis) as letters
from intervals
where lti != 0;
