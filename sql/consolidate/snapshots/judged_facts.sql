-- One row per fact that has lasted or is shown, or that links to a followed thing. It has `changed` if its object was
-- ever there without it, and either had another value in its place, or lost it while its other end was there too.
-- kind: table

with wanted as materialized (
    select
        fact_evidence.*, coalesce(is_to_thing and is_in_set, false) as multivalued,
        coalesce(is_to_thing and contains, false) as contains, things.episodes as child_episodes,
        case
            when support >= fact_evidence.episodes then false
            when has_others and not multivalued then true
            when support >= child_episodes then false
        end as changed
    from fact_evidence
    left join thing_links using (identity, attribute, link, target)
    left join followed_objects as things on if(link, target, null) = things.identity and things.sort = 'thing'
    where
        held_until is not null or things.identity is not null
        or (fact_evidence.identity, attribute, link, target) in (
            select (shown.identity, shown.attribute, shown.link, shown.target) from shown_facts as shown
        )
),

doubtful as materialized (
    select
        identity, attribute, link, target, identity as subject, first_seen as lo, 2147483646 as hi,
        if(child_episodes is null, identity, target) as other_end
    from wanted
    where changed is null
),

of_ends as (
    select identity as subject, lo, hi from sightings
    where identity in (select unnest([doubtful.identity, other_end]) from doubtful)
),

there as materialized (
    select * from merged('of_ends', 0)
),

with_one_end as materialized (
    select identity, attribute, link, target, other_end as subject, lo, hi from intersected('doubtful', 'there')
),

chances as (
    select identity, attribute, link, target, sum(hi - lo + 1) as together from intersected('with_one_end', 'there')
    group by all
)

select wanted.* exclude (child_episodes) replace (coalesce(changed, support < together) as changed)
from wanted
left join chances using (identity, attribute, link, target);
