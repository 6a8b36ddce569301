-- One row per WME of a text, numbered in the order of first appearance, as an engine would. `recorded_rows` has one
-- row per interval, with each symbol as a word: its type (s, i or f) and its text.
-- kind: table

select
    parent, attribute, value, child, min(first_episode) as since,
    row_number() over (partition by child is null order by since, parent, attribute, value, child)::integer
    * case when child is null then 1 else -1 end as wme
from recorded_rows
where parent >= 0
group by parent, attribute, value, child;
