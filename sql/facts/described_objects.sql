-- One row per object of the ledger or followed in this input, which is run $run, as `known_objects` has them.
-- The input describes those that it saw at position $trusted or later. `last_seen` and `episodes` are 0 for those that
-- it did not see.
-- kind: table

with seen as materialized (
    select
        object, identity, steps, kind, parent, is_shared, is_named, is_keyed, is_part, is_alone, by_reference,
        look, lookalikes, last_seen, episodes,
        pair($run, coalesce(episode_at(nullif(last_seen, 0)), 0)) as recency,
        $run::integer as run, node, episode_at(lo) as first_episode, episode_at(hi) as last_episode
    from followed_objects
    left join object_looks using (identity)
),

kept as materialized (
    select
        known_objects.* replace (
            recognised_objects.identity as identity, if(is_double, 'doubled', objection) as objection
        ),
        coalesce(last_seen, 0) as last_seen, coalesce(episodes, 0) as episodes
    from known_objects
    inner join recognised_objects using (object)
    left join seen using (object)
    where coalesce(last_seen < $trusted, true)
)

select * from kept
union all by name
select seen.*, coalesce(known_objects.changed, false) as changed
from seen
anti join kept using (object)
left join known_objects using (object);
