-- One row per interval of a WME that does not exist.
-- kind: view

select concat(wme_name(wme), ' has an interval from episode ', first_episode, ', but does not exist') as fault
from raw_intervals
anti join raw_wmes using (wme);
