-- One row per kind of written object, with how many there are, and how many of those have no key.
-- kind: table

select kind, count(*) as objects, count_if(is_alone)::bigint as kept_apart from written_objects
group by kind;
