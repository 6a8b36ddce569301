-- One row per interval that starts before the previous one of its WME has ended.
-- kind: view

with ended as (
    select wme, first_episode, coalesce(last_episode, first_episode) as until from raw_intervals
)

select concat(wme_name(wme), ' has two intervals in episode ', first_episode) as fault
from ended
where until >= first_episode
qualify first_episode <= lag(until) over (partition by wme order by first_episode, until);
