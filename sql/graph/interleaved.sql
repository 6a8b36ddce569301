-- One row per object that fits into the absences of an earlier one of its family. Each object is in one
-- pair at most, the earliest. Returns how many pairs there are.

create or replace temp table joins as
with lives as materialized (
    select object, lo, hi from members
    where object in (select kin.object from kin)
),

between_lives as (
    select object, lives.hi + 1 as lo, lead(lives.lo) over (partition by object order by lives.lo) - 1 as hi
    from lives
),

absences as (
    select key, object as earlier, lo, hi
    from between_lives
    inner join kin using (object)
    where lo <= hi
),

beginnings as (
    select distinct key, high_of(object) as lo, high_of(object) as hi from kin
),

candidates as materialized (
    select distinct earlier, kin.object as later
    from intersected('absences', 'beginnings') as fitting
    inner join kin on fitting.key = kin.key and fitting.lo = high_of(kin.object)
),

later_lives as (
    select earlier as key, later, lo, hi
    from candidates
    inner join lives on candidates.later = lives.object
),

earlier_lives as (
    select object as key, lo, hi from lives
),

compatible as (
    select earlier, later from candidates
    except
    select key as earlier, later from intersected('later_lives', 'earlier_lives')
),

first_choices as (
    select min((later, earlier)) as choice
    from (select unnest([earlier, later]) as object, earlier, later from compatible)
    group by object
)

select choice[2] as earlier, choice[1] as later from first_choices
group by choice
having count(*) = 2;

select count(*) as joined from joins;
