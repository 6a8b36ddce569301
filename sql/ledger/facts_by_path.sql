-- One row per path of written objects, as a list of steps, with their facts.
-- kind: table

select steps, steps_of(steps) as parts, count(*) as objects, sum(facts)::bigint as facts from written_objects
where steps is not null
group by steps
order by steps;
