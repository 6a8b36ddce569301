-- The top state is one object in every run. Takes $namespace.

insert into objects
select '@' || $namespace || '-top' as object, '' as steps
where not exists (
    select 1 from objects
    where objects.steps = ''
);
