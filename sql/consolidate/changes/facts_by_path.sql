-- One row per path of written objects, also as a list of steps, with their facts and the paths that those link to.
-- kind: table

with links as (
    select ledger.steps, list(distinct children.steps) as targets
    from ledger
    inner join written_objects as children on ledger.value = children.object
    where state = 'written'
    group by ledger.steps
)

select steps, steps_of(steps) as parts, count(*) as objects, sum(facts)::bigint as facts, any_value(targets) as targets
from written_objects
left join links using (steps)
where steps is not null
group by steps
order by steps;
