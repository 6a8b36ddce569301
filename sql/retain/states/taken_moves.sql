-- One row per move and span in which its WME is present and a path leads to it (`led_to`).
-- kind: table

with present as not materialized (
    select wme, subject, target, attribute, value, lo, hi, lti
    from intervals
    inner join moves using (wme)
)

select wme, subject, target, attribute, value, lo, hi, lti from intersected('present', 'led_to');
