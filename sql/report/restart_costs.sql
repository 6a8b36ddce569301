-- One row per trial that follows another, with the bytes of the rows that an engine writes anew at its start: one for
-- each WME that carries on. There are none unless $restarts_cost, as epmill joins those rows in what it writes.
-- kind: table

with lasting as (
    select lo, hi, range_size(wme, (lo / 2) + (hi / 2) + shift, hi * ranges_an_episode) as bytes
    from intervals
    cross join run_measures
    where $restarts_cost and lo < hi and lo < (select max(trial_spans.lo) from trial_spans)
),

changes as (
    select unnest([lo + 1, hi + 1]) as position, unnest([bytes, -bytes]) as change from lasting
    union all
    select lo as position, 0 as change from trial_spans
),

carried as (
    select position, sum(sum(change)) over (order by position) as bytes from changes
    group by position
)

select position, bytes from carried
where bytes > 0 and position in (select trial_spans.lo from trial_spans);
