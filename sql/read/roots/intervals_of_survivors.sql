-- One row per interval, given to the WME that survives the repair of the second roots.
-- kind: table

with twins as (
    select wme, survivor from rooted_wmes
    where wme != survivor
)

select coalesce(survivor, wme) as wme, first_episode, last_episode, lti
from raw_intervals
left join twins using (wme);
