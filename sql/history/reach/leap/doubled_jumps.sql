-- One row per span of two jumps in a row, so that a chain of n links needs log n leaps and not n steps. A jump holds
-- only while a real path does.
-- kind: table

with first_legs as (
    select target as subject, lo, hi from jumps
),

origins as (
    select distinct subject as origin, target as subject from jumps
)

select origin as subject, target, lo, hi
from intersected('jumps', 'first_legs')
inner join origins using (subject);
