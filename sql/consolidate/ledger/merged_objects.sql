-- As `known_objects`: one row per object that was observed, in run $family and with $shift, or that only the ledger
-- knows. One of those is no thing any more if it is a double, or if the input has its episode and no such thing there.
-- kind: table

select
    object, identity, steps, kind, owner, is_thing, ends, node, lti,
    pair($family, coalesce(episode_of(position, 'numbers') + $shift, 0)) as seen
from observed_objects
union all by name
select
    known_objects.* replace (
        if(is_double is null, known_objects.identity, recognised_objects.identity) as identity,
        is_thing and not coalesce(is_double or is_in_view, false) as is_thing
    )
from known_objects
anti join observed_objects using (object)
left join recognised_objects using (object);
