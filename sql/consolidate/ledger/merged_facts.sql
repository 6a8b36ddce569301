-- As `known_facts`: one row per fact that is in the ledger or has lasted in this input, which is run $run of $family,
-- with $shift, and is new after position $covered. It has an `objection` unless it is still so:
--   it held in the episode that its object is written from, and its child is of that episode too, or is a thing that
--   it merely points at;
--   or it links a set to a thing that left working memory from there.
-- kind: table

with fresh as (
    select
        *,
        episode_of(first_seen, 'numbers') as first_episode,
        episode_of(last_seen, 'numbers') as last_episode,
        pair($run, episode_of(held_until, 'numbers')) as recency,
        pair($family, if(held = 0, 0, episode_of(held, 'numbers') + $shift)) as held_in
    from observed_facts
),

joined as (
    select
        object, attribute, value, old, fresh, old.link is null as is_first, fresh.last_seen > $covered as has_grown,
        coalesce(old.link, fresh.link) as link, old.held as held_before, fresh.held_in,
        coalesce(old.multivalued or fresh.multivalued, false) as multivalued,
        coalesce(old.contains or fresh.contains, false) as contains,
        object in (select observed_objects.object from observed_objects) as is_observed,
        case
            when is_first then [$family::integer]
            when fresh.held_until is null or list_contains(old.runs, $family) then old.runs
            else list_append(old.runs, $family::integer)
        end as runs,
        list_filter(coalesce(old.runs_ending_so, []), lambda each: each != $family) as other_runs -- noqa: PRS
    from known_facts as old
    full join fresh using (object, attribute, value)
    where old.link is not null or fresh.held_until is not null
),

judged as (
    select
        joined.*, coalesce(held_in, if(is_observed and held_before = own.seen, null, held_before)) as held,
        case
            when low_of(held) = 0 then 'not in that episode'
            when
                held = own.seen and (not link or held = child.seen or (child.is_thing and not joined.contains))
                then null
            when held = child.seen and child.is_thing and multivalued then null
            else 'superseded'
        end as objection
    from joined
    inner join merged_objects as own using (object)
    left join merged_objects as child on joined.value = child.object
)

select
    object, coalesce(old.node, fresh.node) as node, attribute, value, link,
    if(is_first, fresh.windows, old.windows + coalesce(fresh.new_windows, 0))::bigint as windows,
    greatest(old.longest, fresh.longest) as longest,
    if(is_first, fresh.support, old.support + coalesce(fresh.new_support, 0))::bigint as support,
    if(is_first or has_grown, $run::integer, old.run) as run,
    if(is_first or (has_grown and old.run != $run), fresh.first_episode, old.first_episode) as first_episode,
    if(is_first or has_grown, fresh.last_episode, old.last_episode) as last_episode,
    runs,
    case
        when not is_observed then old.runs_ending_so
        when objection is null and list_contains(runs, $family) then list_append(other_runs, $family::integer)
        else other_runs
    end as runs_ending_so,
    if(is_first or fresh.held_until > $covered, fresh.recency, old.recency) as recency,
    held, objection,
    coalesce(old.changed or fresh.changed or objection = 'superseded', false) as changed,
    multivalued, contains, old.was
from judged;
