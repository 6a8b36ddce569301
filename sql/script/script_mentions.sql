-- One row per object that a script describes, with the episodes of its facts there. One that has no facts at all
-- has no clause.
-- kind: table

with childless as (
    select value as object, script_facts.run, first_episode, last_episode, false as has_clause
    from script_facts
    inner join written_objects on script_facts.value = written_objects.object
    where link and facts = 0
),

mentions as (
    select object, run, first_episode, last_episode, true as has_clause from script_facts
    union all
    select * from childless
),

extents as (
    select
        object,
        max(run) as run,
        low_of(min(pair(-run, first_episode))) as first_episode,
        low_of(max(pair(run, last_episode))) as last_episode,
        count_if(has_clause)::bigint as facts
    from mentions
    group by object
)

select extents.*, kind, steps from extents
inner join written_objects using (object);
