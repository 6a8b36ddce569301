-- One row per node that the top state ever reaches, with the one path under which it is shown: the shortest; of
-- several, the one whose last attribute holds the most episodes of links from that parent; then the first by its
-- text. `steps` is like '.a.b'; see path_text.
-- kind: table

with recursive held as ( -- noqa: PRS
    select wme, sum(hi - lo + 1) as episodes
    from intervals
    where wme < 0
    group by wme
),

links as materialized (
    select parent, child, step, sum(episodes) over (partition by parent, attribute) as weight
    from wmes
    inner join held using (wme)
    inner join spellings on wmes.attribute = spellings.symbol
),

walk (node, steps) using key (node) as ( -- noqa: PRS
    select 0, ''
    union all
    select child, min((-weight, walk.steps || '.' || step))[2]
    from walk
    inner join links on walk.node = links.parent
    where child not in (select seen.node from recurring.walk as seen)
    group by child
)

select node, steps from walk;
