-- Turns JSoar's promotions into marks: a link is to an LTI from its child's promotion on.
-- The LTIs have only names there, so each takes the number of its node.

update ltis set lti = node;

create temp table promoted_links as
select wme, first_episode, coalesce(last_episode, first_episode) as last_episode, ltis.lti, promoted
from raw_intervals
inner join wmes using (wme)
inner join ltis on wmes.child = ltis.node;

delete from raw_intervals
where wme in (select promoted_links.wme from promoted_links);

insert into raw_intervals
select wme, first_episode, least(last_episode, promoted - 1) as last_episode, 0 as lti
from promoted_links
where first_episode < promoted
union all
select wme, greatest(first_episode, promoted) as first_episode, last_episode, lti
from promoted_links
where last_episode >= promoted;
