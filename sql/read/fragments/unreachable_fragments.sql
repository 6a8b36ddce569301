-- One row per WME that is present in an episode whose top state does not reach its parent. `presence` says when it
-- reaches each node.
-- kind: view

with held as not materialized (
    select wme, parent as subject, lo, hi
    from intervals
    inner join wmes using (wme)
    where parent != 0
),

balance as (
    select wme, subject, hi - lo + 1 as episodes from held
    union all
    select wme, subject, lo - hi - 1 as episodes from intersected('held', 'presence')
)

select printf('%s on node %d is out of reach in %d episodes', wme_name(wme), subject, sum(episodes)::bigint) as fault
from balance
group by wme, subject
having sum(episodes) > 0;
