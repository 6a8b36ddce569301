-- One row per link. Retrieval prunes links by the end of their latest interval.
-- kind: view

with ends as (
    select wme, max(case when shape = 'now' then 9223372036854775807 else end_episode_id end) as latest
    from stretched_intervals
    where wme < 0
    group by wme
)

select
    -wme as wi_id, parent as parent_n_id, attribute as attribute_s_id, child as child_n_id,
    coalesce(latest, 0) as last_episode_id
from wmes
left join ends using (wme)
where wme < 0
order by wi_id;
