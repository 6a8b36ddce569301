-- One row per kind of thing in a script, in order, with the turn at which its section begins. Contexts come last, and
-- a scan has no kinds.
-- kind: table

select
    min(turn) as turn, thing_kind as kind, any_value(section_steps) as steps, count_if(is_thing)::bigint as things,
    sum(facts)::bigint as facts
from script_objects
where thing_kind is not null
group by thing_kind
order by min(turn);
