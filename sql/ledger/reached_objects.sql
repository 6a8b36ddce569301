-- One row per object that the top state leads to by written links. A thing does not hang on those alone: one with a
-- name stays known with its parent, one that travels stays known by itself, and so does any that was there when its
-- parent was last seen. What lies under an operator has no such claim, unless $architecture.
-- kind: table

with recursive claims as materialized (
    select own.object, if(own.is_shared, null, parents.object) as parent
    from object_verdicts as own
    left join object_verdicts as parents on own.parent = parents.object
    where
        own.reason is null
        and ($architecture or not regexp_matches(own.steps, '^\.(operator|\|operator\*\||reward-link)(\.|$)'))
        and (
            own.steps = '' or own.is_shared or own.is_named
            or own.recency >= coalesce(parents.recency, (select max(latest.recency) from object_verdicts as latest))
        )
),

ways as materialized (
    select object as parent, value as object from screened_facts
    where link and reason is null
    union all
    select parent, object from claims
),

walk (object) as (
    select object from claims
    where parent is null
    union
    select ways.object from walk
    inner join ways on walk.object = ways.parent
)

select object from walk;
