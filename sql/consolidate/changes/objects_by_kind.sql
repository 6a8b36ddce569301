-- One row per kind of written object, with how many there are, and how many of those are no things.
-- kind: view

select kind, count(*) as objects, count_if(not is_thing)::bigint as kept_apart from written_objects
group by kind;
