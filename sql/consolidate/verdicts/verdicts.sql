-- One row per fact, with the reason why it is not to be written, or null. If $dated, a thing that is written from
-- another episode than the top state has a fact that names it. Any date that it had before is superseded.
-- kind: table

with mentioned as (
    select unnest([object, if(link, value, object)]) as object from standing_facts
    where reason is null
),

dates as materialized (
    select object, date_attribute() as attribute, low_of(seen)::varchar as value, seen from known_objects
    semi join mentioned using (object)
    where
        $dated and is_thing and not is_numbered(object)
        and seen not in (
            select top.seen from known_objects as top
            where top.steps = '' and top.is_thing and top.seen is not null
        )
),

former_dates as (
    select object, attribute, value, max(was) as was, bool_or(was is null) as is_in_smem
    from (
        select object, attribute, value, was from known_facts
        union all
        select object, attribute, value, null as was from smem_facts
        where not is_numbered(object)
    )
    where attribute = date_attribute()
    group by all
),

facts as (
    select * from standing_facts
    union all by name
    select
        object, attribute, value, false as link, steps, was, coalesce(is_in_smem, false) as is_in_smem,
        high_of(own.seen) as run, value::integer as first_episode, value::integer as last_episode,
        if(dates.seen is null, 'superseded', null) as reason
    from dates
    full join former_dates using (object, attribute, value)
    inner join known_objects as own using (object)
)

select
    * replace (
        coalesce(reason, if(is_in_smem and was is distinct from 'written', 'already in smem', null)) as reason
    )
from facts;
