-- One row on the latest half of the run, with bytes scaled by $scale.
-- kind: table

with gains as (
    select coalesce(sum(episodes), 0) as episodes, sum(bytes) as bytes, sum(points + ranges) as begun
    from path_additions
    where recent
),

since as (
    select run_measures.episodes as last_position, (run_measures.episodes - gains.episodes)::integer as position
    from run_measures
    cross join gains
),

held as (
    select
        count(*) filter (where hi < last_position) as ended,
        sum(hi - greatest(lo - 1, position)) as present
    from intervals
    cross join since
    where hi >= position
)

select
    episodes::bigint as recent_episodes,
    coalesce(bytes * $scale / nullif(episodes, 0), 0)::double as bytes_per_episode,
    coalesce(present / nullif(episodes, 0), 0)::double as wmes_per_episode,
    coalesce((begun + ended) / nullif(episodes, 0), 0)::double as changes_per_episode
from gains
cross join held;
