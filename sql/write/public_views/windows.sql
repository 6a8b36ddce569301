-- One row per window: `windows` as users query it. Only a link's intervals can touch, where its LTI changes.
-- kind: view

with chained as (
    select
        *,
        last_position - sum(last_position - first_position + 1) over (partition by wme order by first_position)
            as absent_before
    from intervals
    where wme < 0
),

joined as (
    select wme, first_episode, last_episode, last_position - first_position + 1 as length from intervals
    where wme > 0
    union all
    select
        wme, min(first_episode) as first_episode, max(last_episode) as last_episode,
        max(last_position) - min(first_position) + 1 as length
    from chained
    group by wme, absent_before
)

select triples.*, first_episode, last_episode, length
from joined
inner join triples using (wme);
