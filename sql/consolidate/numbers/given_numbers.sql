-- One row per alias of the ledger, with its number: the one that it had, or has in smem, or else the
-- next one down from $top that is under $below and under all those taken.
-- kind: table

with known as materialized (
    select alias, lti from earlier_numbers
    union all
    select name as alias, lti from smem_ltis
    semi join known_objects on smem_ltis.name = known_objects.object
    anti join earlier_numbers on smem_ltis.name = earlier_numbers.alias
    where name != '@' || lti
),

lowest as (
    select least(
        min(lti), $below) as lti from (
        select lti from smem_ltis
        union all
        select lti from known
    )
    where lti > $top // 2
)

select alias, lti from known
union all
select object as alias, lowest.lti - row_number() over (order by steps, object) as lti
from known_objects
anti join known on known_objects.object = known.alias
cross join lowest
where not is_numbered(object);
