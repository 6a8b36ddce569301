-- One row per window of a link between two stays. A stay is a longest span in which the top state reaches a node,
-- and `presence` has them. Links back to the top state are left out.
-- kind: table

with links as materialized (
    select parent as subject, attribute, child, lo, hi
    from link_windows
    inner join wmes using (wme)
    where child != 0
),

from_stays as materialized (
    select pair(cover_lo, subject) as parent, attribute, child as subject, lo, hi
    from intersected('links', 'presence')
)

select parent, attribute, pair(cover_lo, subject) as child, lo, hi, cover_hi as child_until
from intersected('from_stays', 'presence');
