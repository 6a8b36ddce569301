-- Adds the facts of `observed` to the ledger. $run is the run's number, $family the number that it had
-- before any renumbering, and $covered the last of its positions that the ledger has already counted.

create or replace table main.evidence as
with fresh as (
    select
        *,
        episode_at(first_seen) as first_episode,
        episode_at(last_seen) as last_episode,
        pair($run, episode_at(held_until)) as recency
    from observed
),

joined as (
    select
        object, attribute, value, old, fresh,
        old.link is null as is_new,
        fresh.last_seen > $covered as has_grown
    from main.evidence as old
    full join fresh using (object, attribute, value)
)

select
    object,
    coalesce(old.node, fresh.node) as node,
    attribute,
    value,
    coalesce(old.link, fresh.link) as link,
    (case when is_new then fresh.windows else old.windows + coalesce(fresh.new_windows, 0) end)::bigint as windows,
    greatest(old.longest, fresh.longest) as longest,
    (case when is_new then fresh.support else old.support + coalesce(fresh.new_support, 0) end)::bigint as support,
    case when is_new or has_grown then $run::integer else old.run end as run,
    case when is_new or (has_grown and old.run != $run) then fresh.first_episode else old.first_episode end
        as first_episode,
    case when is_new or has_grown then fresh.last_episode else old.last_episode end as last_episode,
    case
        when is_new then [$family::integer]
        when fresh.held_until is null or list_contains(old.runs, $family) then old.runs
        else list_append(old.runs, $family::integer)
    end as runs,
    case when is_new or fresh.held_until > $covered then fresh.recency else old.recency end as recency,
    coalesce(fresh.holds, false) as holds,
    old.was
from joined;
