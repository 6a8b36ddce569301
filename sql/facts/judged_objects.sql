-- As `known_objects`: one row per object that some row of `facts` mentions. A relation has ended if its targets were
-- together after it, at position $trusted or later, and `changed` if they were ever together without it.
-- kind: table

select
    described_objects.* exclude (last_seen, episodes) replace (
        coalesce(
            objection, case when last_together > last_seen and last_together >= $trusted then 'relation ended' end
        ) as objection,
        changed or coalesce(episodes_together > episodes, false) as changed
    )
from described_objects
left join times_together on described_objects.object = times_together.party
where object in (
    select facts.object from facts
    union all
    select facts.value from facts
    where facts.link
);
