-- One row per kind of object in a script, in the order of their paths. Contexts come last, and a scan has no kinds.
-- kind: table

select
    row_number() over (order by kind = 'context', min((length(steps), steps))[2], kind) as section,
    kind, min((length(steps), steps))[2] as steps, count(*) as objects, sum(facts)::bigint as facts
from script_mentions
where kind is not null
group by kind
order by section;
