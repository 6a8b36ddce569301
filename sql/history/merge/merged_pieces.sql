-- One row per piece of an interval of two interleaved histories. An interval speaks only for the episodes of its own
-- side. Where both sides claim a stretch it is solid, however finely they interleave, so only what one side alone
-- claims is cut up, and no more pieces are made than the result has.
-- kind: table

with dated as (
    select side, number as wme, lti, first_episode, last_episode
    from side_intervals
    inner join wme_numbers using (side, wme)
),

events as (
    select wme, lti, unnest([lo, hi + 1]) as position, unnest([side, -side]) as change
    from in_positions('dated', 'spans')
),

-- `subject` is the sum of the sides that claim the stretch.
claimed as materialized (
    select
        wme, lti, position as lo,
        lead(position) over in_time - 1 as hi,
        (sum(sum(change)) over in_time)::integer as subject
    from events
    group by wme, lti, position
    window in_time as (partition by wme, lti order by position)
    qualify subject > 0
),

supplied as (
    select side as subject, lo, hi from in_positions('side_ranges', 'spans')
)

select wme, lo, hi, lti from claimed
where subject = 3
union all
select wme, lo, hi, lti from intersected('claimed', 'supplied');
