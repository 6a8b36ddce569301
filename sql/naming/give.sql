-- Gives a number to each alias of the ledger that has none: the one that it has in smem, or else the next one down
-- from $top that is under $below and under all those taken. Returns whether smem holds the number $top.

insert into lti_numbers
select name as alias, lti from smem_ltis
semi join objects on smem_ltis.name = objects.object
anti join lti_numbers on smem_ltis.name = lti_numbers.alias
where name != '@' || lti;

insert into lti_numbers
with taken as (
    select lti from smem_ltis
    union all
    select lti from lti_numbers
),

lowest as (
    select least(min(lti), $below) as lti from taken
    where lti > $top // 2
)

select object as alias, lowest.lti - row_number() over (order by steps, object) as lti
from objects
anti join lti_numbers on objects.object = lti_numbers.alias
cross join lowest
where not regexp_full_match(object, '@[0-9]+');

select count(*) > 0 as holds_top from smem_ltis
where lti = $top;
