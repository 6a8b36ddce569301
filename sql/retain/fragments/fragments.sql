-- One row per piece of an unfaded interval in which the top state does not reach its parent, the `subject`.
-- kind: table

with held as not materialized (
    select wme, lti, parent as subject, lo, hi from unfaded_intervals
    where parent != 0
)

select wme, lti, subject, lo, hi from intersected('held', 'absence');
