-- As `chosen_windows`: one row per span in which a path of `moves` ends on a WME.
-- kind: table

with holding as (
    select wme, subject, lo, hi
    from moves
    inner join windows using (wme)
    where included
),

ending as (
    select wme as subject, lo, hi from intersected('holding', 'led_to')
)

select wme, parent, attribute, value, child, lo, hi
from merged('ending', 0)
inner join wmes on subject = wme;
