-- The readable views. They use no macro, so that they also work in an exported file.

-- One row per WME.
create view triples as
select
    wme,
    nodes.path || '.' || attributes.step as path,
    parent as node,
    attributes.text as attribute,
    constants.text as value,
    coalesce(constants.type, 'node') as type,
    coalesce(constants.integer::double, constants.float) as number,
    child
from wmes
inner join symbols as attributes on wmes.attribute = attributes.symbol
left join symbols as constants on wmes.value = constants.symbol
left join nodes on wmes.parent = nodes.node;

-- One row per window. Only a link's intervals can touch, where its LTI changes.
create view windows as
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
