-- One row per interval of a WME that does not exist.

select concat(wme_name(wme), ' has an interval from episode ', first_episode, ', but does not exist') as fault
from raw_intervals
anti join wmes using (wme);
