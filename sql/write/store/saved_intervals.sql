-- One row per interval, with the columns and the order of a store's intervals.parquet.
-- kind: view

select wme, first_episode, last_episode - first_episode + 1 as length, nullif(lti, 0) as lti
from dated_intervals
order by wme, first_episode;
