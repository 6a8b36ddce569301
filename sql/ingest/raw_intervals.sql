-- One row per interval as read, in any order, and free to touch. A null last_episode is the same as the first.
-- kind: view

select wme, first_episode, last_episode, lti from raw_spans
union all
select wme, first_episode, null::integer as last_episode, 0 as lti from raw_points;
