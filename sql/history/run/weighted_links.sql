-- One row per link, with its attribute as a step of a path, and for how many episodes in all that attribute of its
-- parent held links.
-- kind: table

with held as (
    select wme, sum(hi - lo + 1) as episodes
    from intervals
    where wme < 0
    group by wme
)

select parent, child, step, sum(episodes) over (partition by parent, attribute) as weight
from wmes
inner join held using (wme)
inner join spellings on wmes.attribute = spellings.symbol;
