-- Adds to `vocabulary` the symbols that this run's facts and clues will be written with.

insert into vocabulary
with objects as (
    select object from facts
    union
    select target as object from facts
    where link
    union
    select object from names
),

used as (
    select unnest([attribute, case when not link then target::integer end]) as symbol from facts
    union
    select unnest([attribute, value]) as symbol from traits
    where object in (select objects.object from objects)
    union
    select attribute as symbol from changes
    union
    select via as symbol from places
    union
    select attribute as symbol from crowded
    except
    select symbol from vocabulary
)

select symbol, spelling, step from spellings
where symbol in (select used.symbol from used);
