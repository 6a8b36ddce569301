-- Takes every jump, and then doubles its length, so that a chain of n links needs log n leaps and not n steps.
-- A jump holds only while a real path does. Returns how many spans of jumps are left.

create or replace temp table reached as
with known as (
    select key, lo, hi from reached
    union all
    select target as key, lo, hi from intersected('jumps', 'reached')
)

select key, lo, hi from merged('known', 0);

create or replace temp table jumps as
with first_legs as (
    select target as key, lo, hi from jumps
),

origins as (
    select distinct key as origin, target as key from jumps
)

select origin as key, target, lo, hi
from intersected('jumps', 'first_legs')
inner join origins using (key);

select count(*) as spans from jumps;
