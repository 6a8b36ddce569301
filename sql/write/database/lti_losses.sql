-- One row: how many LTIs have names, with an example, and how many have only numbers.
-- kind: view

select
    count(*) as named,
    min_by('@' || name || ' is now @' || lti, lti) as example,
    (
        select count(distinct intervals.lti) from intervals
        where intervals.lti != 0 and intervals.lti not in (select known.lti from ltis as known)
    ) as numbered
from ltis;
