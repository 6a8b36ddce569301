-- Lays out the walk back from the inclusions, to find when a vertex that has met none leads on to one.

create or replace temp table seeds as
with waiting as (
    select state from transitions
    where state not in (
        select met.next_state from transitions as met
        where met.included
    )
),

meeting as (
    select wme, key from moves
    where included and low_of(key) in (select state from waiting) and high_of(key) != 0
)

select key, lo, hi
from prior_intervals
inner join meeting using (wme);

create or replace temp table arcs as
select target as key, moves.key as target, lo, hi
from prior_intervals
inner join moves using (wme)
where wme < 0 and not included;
