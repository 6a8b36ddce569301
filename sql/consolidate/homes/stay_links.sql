-- One row per window of a link between two stays. A stay is a longest span in which the top state reaches a node,
-- and `presence` has them. Links back to the top state are left out.
-- kind: table

with links as materialized (
    select parent as subject, attribute, child, lo, hi
    from link_windows
    inner join wmes using (wme)
    where child != 0
),

from_stays as (
    select pair(cover_lo, subject) as parent, attribute, child as subject, lo, hi
    from intersected('links', 'presence')
),

-- Most links come with their child, and need no search for its stay.
matched as materialized (
    select from_stays.*, presence.hi as child_until from from_stays
    left join presence using (subject, lo)
),

later as (
    select * exclude (child_until) from matched
    where child_until is null
),

children as (
    select * from presence
    where (subject in (select later.subject from later)) is true
)

select parent, attribute, pair(lo, subject) as child, lo, hi, child_until from matched
where child_until is not null
union all
select parent, attribute, pair(cover_lo, subject) as child, lo, hi, cover_hi as child_until
from intersected('later', 'children');
