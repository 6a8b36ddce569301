-- One row per interval that ends before it starts.
-- kind: view

select concat(wme_name(wme), ' runs from episode ', first_episode, ' back to ', last_episode) as fault
from raw_intervals
where last_episode < first_episode;
