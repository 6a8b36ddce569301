-- One row per piece of an interval that lies on an allowed path: the top state leads to its parent (`led_to`), and
-- the path has met an inclusion or leads on to one (`leading_on`).
-- kind: view

with taken as not materialized (
    select wme, subject, target, included, lo, hi, lti
    from intervals
    inner join moves using (wme)
),

settled as (
    select wme, subject, lo, hi, lti from taken
    where included
),

pending as (
    select wme, subject, target, lo, hi, lti from taken
    where wme < 0 and not included
),

onward as (
    select wme, target as subject, lo, hi, lti from intersected('pending', 'led_to')
)

select wme, lo, hi, lti from intersected('settled', 'led_to')
union all
select wme, lo, hi, lti from intersected('onward', 'leading_on');
