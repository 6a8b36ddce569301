-- One row per WME, with the bytes of its own row and when that was added.
-- kind: table

with held as (
    select wme, min(lo) as since, max(hi) as until, max(hi - lo + 1) as longest from intervals
    group by wme
)

select
    wme, parent, attribute, value, child, since, until, longest,
    wme_size(wme, coalesce(value, child), since) as own_bytes
from held
inner join wmes using (wme);
