-- One row per piece of an interval of two interleaved histories. An interval speaks only for the episodes
-- of its own side. Where both sides claim a stretch it is solid, however finely they interleave, so only what
-- one side alone claims is cut up, and no more pieces are made than the result has.

create temp table sides as
with dated as (
    select side as key, first_episode, last_episode from sided('prior_spans', 'other_spans')
)

select key, lo, hi from clipped('dated');

create temp table claims as
with dated as (
    select side, number as wme, lti, first_episode, last_episode
    from sided('prior_dated_intervals', 'other_dated_intervals')
    inner join wme_numbers using (side, wme)
),

events as (
    select wme, lti, unnest([lo, hi + 1]) as place, unnest([side, -side]) as change from clipped('dated')
)

-- `key` is the sum of the sides that claim the stretch.
select
    wme, lti, place as lo,
    lead(place) over in_time - 1 as hi,
    (sum(sum(change)) over in_time)::integer as key
from events
group by wme, lti, place
window in_time as (partition by wme, lti order by place)
qualify key > 0;

create temp view pieces as
select wme, lo, hi, lti from claims
where key = 3
union all
select wme, lo, hi, lti from intersected('claims', 'sides');
