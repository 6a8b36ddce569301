-- One row per interval as read, in any order, and free to touch.
-- kind: view

select wme, first_episode, coalesce(last_episode, first_episode) as last_episode, lti from raw_spans
union all
select wme, first_episode, first_episode as last_episode, 0 as lti from raw_points;
