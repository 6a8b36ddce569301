-- One row per object that a script describes, with the episodes of its facts there, and its `turn`. Each thing comes
-- with what belongs to it. An object that has no facts at all has no clause.
-- kind: table

with mentions as (
    select object, run, first_episode, last_episode, true as has_clause from script_facts
    union all
    select value as object, run, first_episode, last_episode, false as has_clause
    from script_facts
    inner join written_objects on script_facts.value = written_objects.object
    where link and facts = 0
),

extents as (
    select
        object, max(run) as run, count_if(has_clause)::bigint as facts,
        low_of(min(pair(-run, first_episode))) as first_episode, low_of(max(pair(run, last_episode))) as last_episode
    from mentions
    group by object
),

owned as (
    select
        extents.*, own.kind, own.steps, own.is_thing, own.seen, coalesce(thing.object, own.object) as thing,
        coalesce(thing.kind, if(own.is_thing, own.kind, null)) as thing_kind,
        coalesce(thing.steps, own.steps) as thing_steps
    from extents
    inner join written_objects as own using (object)
    left join written_objects as thing on own.owner = thing.object
),

ordered as (
    select
        *, min((length(thing_steps), thing_steps)) over (partition by thing_kind)[2] as section_steps,
        min(pair(run, first_episode)) over (partition by thing) as since
    from owned
)

select
    * exclude (thing, thing_steps, since),
    row_number() over (
        order by
            thing_kind is null, thing_kind = 'context', section_steps, thing_kind, if(kind is null, steps, ''), since,
            thing, object != thing, steps, object
    ) as turn
from ordered;
