-- One row per path of the consolidated objects, for the $most that are nearest the top state, in tree order, with the
-- other paths that its objects link to.
-- kind: table

with shown as materialized (
    select
        steps, objects, parts, facts, targets, len(parts) as depth,
        coalesce(parts[-1][2:], 'top state') as step,
        case when len(parts) > 0 then coalesce(array_to_string(parts[:-2], ''), '') end as parent
    from facts_by_path
    order by depth asc, facts desc, steps asc
    limit $most
)

select
    steps, step, parent, depth, objects, facts,
    array(
        select other.steps from shown as other
        where list_contains(shown.targets, other.steps) and other.parent is distinct from shown.steps
        order by other.steps
    ) as links_to
from shown
order by parts;
