-- One row per screened fact, with two further reasons. A relation is written with all of its ends or not at all, and
-- not if the things that it relates were all seen after it. And a role or a part is written only if written links lead
-- to it from a thing.
-- kind: table

with recursive relations as materialized (
    select
        own.object,
        case
            when
                bool_and(child.seen != own.seen) filter (where child.is_thing and held = own.seen)
                then 'relation ended'
            when count(*) filter (where link and reason is null) < own.ends then 'relation incomplete'
        end as reason
    from known_objects as own
    left join screened_facts using (object)
    left join known_objects as child on screened_facts.value = child.object
    where own.ends is not null
    group by own.object, own.ends
),

related as materialized (
    select screened_facts.* replace (coalesce(screened_facts.reason, own.reason, child.reason) as reason)
    from screened_facts
    left join relations as own using (object)
    left join relations as child on screened_facts.value = child.object
),

ways as materialized (
    select object, value from related
    where link and reason is null
),

reached (object) as (
    select object from known_objects
    where is_thing
    union
    select value from reached
    inner join ways using (object)
)

select related.* replace (coalesce(reason, if(reached.object is null, 'not reached', null)) as reason)
from related
left join reached using (object);
