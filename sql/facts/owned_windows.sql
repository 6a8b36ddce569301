-- One row per stretch of one of `chosen_windows` in which its parent is one of the `owners`, with that one's
-- `identity`. `since` is where the window starts.
-- kind: table

with held as materialized (
    select wme, parent as subject, attribute, value, child, lo, hi, lo as since from chosen_windows
),

parents as (
    select node as subject, lo, hi from owners
)

select wme, since, identity, found.attribute, value, child, found.lo, found.hi
from intersected('held', 'parents') as found
inner join owners on pair(cover_lo, subject) = owners.sighting;
