-- As `known_objects`: one row per object or copy that some row of `facts` mentions.
-- kind: table

with described as (
    select * exclude (last_seen, episodes) from described_objects
    union all by name
    select copy as object, 'context' as kind, steps from context_copies
)

select * from described
where object in (
    select facts.object from facts
    union all
    select facts.value from facts
    where facts.link
);
