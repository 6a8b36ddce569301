-- One row per path and bucket, with the bytes and the rows that it added. What belongs to no WME has a name in place
-- of a path, and no `steps`.
-- kind: table

-- At the start of a trial an engine writes a row anew for each WME that carries on. epmill joins those rows.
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
),

restarts as (
    select position, bytes from carried
    where bytes > 0 and position in (select trial_spans.lo from trial_spans)
),

of_slots as (
    select parent, attribute, bucket, bytes, points, ranges, wmes from slot_costs
    union all by name
    select parent, attribute, bucket_of(since, episodes, buckets) as bucket, sum(bytes) as bytes, count(*) as symbols
    from symbol_costs
    cross join run_measures
    group by all
),

added as (
    select * from of_slots
    inner join slot_paths using (parent, attribute)
    union all by name
    select
        '(episode numbers)' as path, bucket_of(position, episodes, buckets) as bucket,
        sum(episode_size(episode)) as bytes, count(*) as episodes
    from episodes
    cross join run_measures
    group by all
    union all by name
    select '(restarts)' as path, bucket_of(position, episodes, buckets) as bucket, bytes
    from restarts
    cross join run_measures
)

select
    path, steps, bucket,
    -- The first episode adds a whole working memory, so even in a run of two it is not recent.
    bucket >= (select greatest(buckets // 2, 1) from run_measures) as recent,
    coalesce(sum(columns('^(bytes|points|ranges|wmes|symbols|episodes)$')), 0)::bigint
from added
group by path, steps, bucket;
