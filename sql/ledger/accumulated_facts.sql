-- As `known_facts`: one row per fact of the ledger or of `observed_facts`. $run is the run's number, $family the number
-- that it had before any renumbering, and $covered the last of its positions that the ledger has already counted.
-- kind: table

with fresh as (
    select
        *,
        episode_at(first_seen) as first_episode,
        episode_at(last_seen) as last_episode,
        pair($run, episode_at(held_until)) as recency
    from observed_facts
),

joined as (
    select
        object, attribute, value, old, fresh,
        old.link is null as is_first,
        fresh.last_seen > $covered as has_grown,
        is_first or coalesce(fresh.is_new, false) as is_judged,
        case
            when is_first then [$family::integer]
            when fresh.held_until is null or list_contains(old.runs, $family) then old.runs
            else list_append(old.runs, $family::integer)
        end as runs,
        list_filter(coalesce(old.runs_ending_so, []), lambda each: each != $family) as other_runs -- noqa: PRS
    from known_facts as old
    full join fresh using (object, attribute, value)
)

select
    object,
    coalesce(old.node, fresh.node) as node,
    attribute,
    value,
    coalesce(old.link, fresh.link) as link,
    if(is_first, fresh.windows, old.windows + coalesce(fresh.new_windows, 0))::bigint as windows,
    greatest(old.longest, fresh.longest) as longest,
    if(is_first, fresh.support, old.support + coalesce(fresh.new_support, 0))::bigint as support,
    if(is_first or has_grown, $run::integer, old.run) as run,
    if(is_first or (has_grown and old.run != $run), fresh.first_episode, old.first_episode) as first_episode,
    if(is_first or has_grown, fresh.last_episode, old.last_episode) as last_episode,
    runs,
    case
        when not is_judged then old.runs_ending_so
        when fresh.objection is null and list_contains(runs, $family) then list_append(other_runs, $family::integer)
        else other_runs
    end as runs_ending_so,
    if(is_first or fresh.held_until > $covered, fresh.recency, old.recency) as recency,
    if(is_judged, fresh.objection, old.objection) as objection,
    coalesce(old.changed, false) or (is_judged and fresh.changed) as changed,
    coalesce(old.multivalued or fresh.multivalued, false) as multivalued,
    coalesce(old.contains or fresh.contains, false) as contains,
    old.was
from joined;
