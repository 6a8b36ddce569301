-- Makes each later object of `joins` part of the earlier.

update members set object = joins.earlier from joins
where members.object = joins.later;

update traits set object = joins.earlier from joins
where traits.object = joins.later;

update changes set object = joins.earlier from joins
where changes.object = joins.later;

update crowded set object = joins.earlier from joins
where crowded.object = joins.later;

update places set object = joins.earlier from joins
where places.object = joins.later;

update places set parent = joins.earlier from joins
where places.parent = joins.later;

create or replace temp table altered as select distinct earlier as object from joins;

delete from signatures
where object in (select altered.object from altered);

-- Joins can travel along a chain of objects, a link each round. So that such rounds are quick, the next looks only
-- at the places that this one touched, or in which it found kin.
create or replace temp table stirred as
with touched as (
    select parent, via from places
    inner join altered on places.parent = altered.object
    union all
    select parent, via from places
    semi join altered using (object)
    union all
    select parent, via from kin
)

select places.* from places
semi join touched using (parent, via);
