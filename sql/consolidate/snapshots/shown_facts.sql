-- One row per shown object and fact that holds at its position, however briefly. These are the WMEs of one node in one
-- episode, which is why no choice of keys can make an object up.
-- kind: table

with held as (
    select identity as subject, * from fact_windows
),

moments as (
    select identity as subject, position as lo, position as hi from shown_objects
)

select identity, lo as position, attribute, link, target from intersected('held', 'moments');
