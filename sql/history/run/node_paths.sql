-- One row per node that the top state ever reaches, with the one path under which it is shown: the shortest; of
-- several, the one whose last attribute holds the most episodes of links from that parent; then the first by its
-- text. `steps` is like '.a.b'; see path_text.
-- kind: table

with recursive walk (node, steps) using key (node) as ( -- noqa: PRS
    select 0, ''
    union all
    select child, min((-weight, walk.steps || '.' || step))[2]
    from walk
    inner join weighted_links on walk.node = weighted_links.parent
    where child not in (select seen.node from recurring.walk as seen)
    group by child
)

select node, steps from walk;
