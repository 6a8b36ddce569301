-- One row per WME that is present in an episode whose top state does not reach its parent.

with held as not materialized (
    select wme, parent as key, lo, hi
    from intervals
    inner join wmes using (wme)
    where parent != 0
),

balance as (
    select wme, key, hi - lo + 1 as episodes from held
    union all
    select wme, key, lo - hi - 1 as episodes from intersected('held', 'presence')
)

select printf('%s on node %d is out of reach in %d episodes', wme_name(wme), key, sum(episodes)::bigint) as fault
from balance
group by wme, key
having sum(episodes) > 0;
