-- One row per piece of an unfaded interval that stays: while the top state reaches its parent, and in the episodes
-- that stay whole. Soar can die of retrieving a fragment, so a faded episode holds none.
-- kind: view

with held as not materialized (
    select wme, lti, parent as subject, lo, hi from unfaded_intervals
),

loose as (
    select wme, lti, 0 as subject, lo, hi from fragments
),

whole as (
    select 0 as subject, lo, hi from whole_spans
)

select wme, lo, hi, lti from intersected('held', 'presence')
union all
select wme, lo, hi, lti from intersected('loose', 'whole');
