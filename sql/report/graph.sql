-- One row per path of the consolidated objects, for the $most that are nearest the top state, in tree order.

with written as materialized (
    select * from ledger
    where state = 'written'
),

held as (
    select distinct unnest([object, case when link then value end]) as object from written
),

kinds as (
    select steps, count(*) as objects, regexp_extract_all(steps, '(?s)\.(?:[^.|]+|\|(?:[^|\\]|\\.)*\|)') as parts
    from held
    inner join objects using (object)
    where steps is not null
    group by steps
),

sizes as (
    select
        written.steps, count(*) as facts,
        list(distinct children.steps) filter (where children.steps is not null) as targets
    from written
    left join objects as children on written.value = children.object
    group by written.steps
),

shown as materialized (
    select
        steps, objects, parts, coalesce(facts, 0) as facts, targets, len(parts) as depth,
        coalesce(parts[-1][2:], 'top state') as step,
        case when len(parts) > 0 then coalesce(array_to_string(parts[:-2], ''), '') end as parent
    from kinds
    left join sizes using (steps)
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
