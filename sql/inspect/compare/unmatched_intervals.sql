-- One row per interval that only a history has (side 1), or only its original (side -1), which has the same
-- episodes. Both are in longest runs, so equal episodes mean equal intervals. LTIs count if $marks.
-- kind: table

with given as (
    select 1 as side, * from intervals
    where $marks
    union all
    select -1 as side, * from original_intervals
    where $marks
    union all
    select 1 as side, *, 0 as lti from windows
    where not $marks
    union all
    select -1 as side, *, 0 as lti from original_windows
    where not $marks
)

select sum(side) as side, any_value(wme) as wme, parent, lo, hi
from given
inner join both_wmes using (side, wme)
group by parent, attribute_number, value_number, child, lo, hi, lti
having sum(side) != 0;
