-- One row per object that is followed: the top state, those that the ledger knows or saw by position $covered, and
-- those that lasted $threshold episodes, or all if $everything. `object` is its alias in $namespace. It is described
-- by its last sighting up to position $at, which ends at `last_seen`. That is 0 for one that came later.
-- It `has_seams` if one of its sightings follows straight on from another.
-- kind: table

with wanted as materialized (
    select identity from sightings
    group by identity
    having max(hi) - min(lo) + 1 >= $threshold or min(lo) <= $covered or $everything or identity = 0
    union
    select identity from recognised_objects
),

own as materialized (
    select identity, sighting, lo, hi from sightings
    semi join wanted using (identity)
),

totals as materialized (
    select
        identity, count(*) as times, sum(hi - lo + 1)::integer as episodes,
        coalesce(max(least(hi, $at)) filter (where lo <= $at), 0) as last_seen,
        coalesce(arg_max(sighting, (hi, sighting)) filter (where lo <= $at), min(sighting)) as sighting
    from own
    group by identity
),

seams as (
    select identity from own
    semi join totals on own.identity = totals.identity and times > 1
    qualify lo - 1 <= lag(hi) over (partition by identity order by lo)
),

named as materialized (
    select
        totals.* exclude (times), node, sort, kind, parent, owner, is_referenced, steps, constants,
        coalesce(step, '') as step, concat_ws('-', step, if(sort = 'thing', label, null)) as title,
        case
            when object is not null then object
            when totals.identity = 0 then '@' || $namespace || '-top'
            when lti is not null then lti
            -- The ledger's alias went with the node that had this identity.
            when alias_of($namespace, title, totals.identity) in (select known_objects.object from known_objects)
                then alias_of($namespace, title, digest(concat_ws(' ', totals.identity, $covered)))
            else alias_of($namespace, title, totals.identity)
        end as object
    from totals
    inner join sightings using (sighting)
    inner join stay_paths using (stay)
    left join kind_rules using (kind)
    left join recognised_objects on totals.identity = recognised_objects.identity
)

select
    named.* exclude (sighting, title, parent, owner), parents.identity as parent, things.object as owner,
    named.identity in (select seams.identity from seams) as has_seams
from named
left join sightings as parents on named.parent = parents.sighting
left join sightings as owners on named.owner = owners.sighting
left join named as things on owners.identity = things.identity;
