-- One row per interval, with JSoar's promotions turned into marks: a link is to an LTI from its child's promotion
-- on.
-- kind: view

with promoted_links as materialized (
    select wme, first_episode, last_episode, raw_ltis.lti, promoted
    from raw_intervals
    inner join raw_wmes using (wme)
    inner join raw_ltis on raw_wmes.child = raw_ltis.node
)

select wme, first_episode, last_episode, lti from raw_intervals
where wme not in (select promoted_links.wme from promoted_links)
union all
select wme, first_episode, least(last_episode, promoted - 1) as last_episode, 0 as lti
from promoted_links
where first_episode < promoted
union all
select wme, greatest(first_episode, promoted) as first_episode, last_episode, lti
from promoted_links
where last_episode >= promoted;
