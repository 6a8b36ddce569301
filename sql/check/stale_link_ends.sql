-- One row per link that is present after its last_episode_id. Retrieval prunes by that, and so misses it.
-- kind: view

select concat(wme_name(wme), ' is present after its last episode, ', last_episode_id) as fault
from raw_intervals
inner join raw_link_ends using (wme)
where wme < 0
group by wme, last_episode_id
having max(coalesce(last_episode, first_episode)) > last_episode_id;
