-- One row per interval. The top state's ^superstate nil is split at each trial, as in a database that an engine wrote.
-- kind: view

with witness as materialized (
    select wme from wmes
    where
        parent = 0
        and attribute = (select min(symbol) filter (where string = 'superstate') from symbols)
        and value = (select min(symbol) filter (where string = 'nil') from symbols)
),

witnessed as (
    select 0 as subject, wme, lo, hi, lti from intervals
    semi join witness using (wme)
),

trials as (
    select 0 as subject, lo, hi from trial_spans
)

select wme, lo, hi, lti from intervals
anti join witness using (wme)
union all
select wme, lo, hi, lti from intersected('witnessed', 'trials');
