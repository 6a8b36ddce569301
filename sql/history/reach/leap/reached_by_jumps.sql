-- One row per vertex and longest span in which it is reached, once every jump is taken.
-- kind: table

with known as (
    select subject, lo, hi from reached
    union all
    select target as subject, lo, hi from intersected('jumps', 'reached')
)

select subject, lo, hi from merged('known', 0);
