-- One row per interval in which a vertex that has met no inclusion has a move that meets one.
-- kind: table

with waiting as (
    select state from transitions
    where state not in (
        select met.next_state from transitions as met
        where met.included
    )
),

meeting as (
    select wme, subject from moves
    where included and low_of(subject) in (select state from waiting) and high_of(subject) != 0
)

select subject, lo, hi
from intervals
inner join meeting using (wme);
