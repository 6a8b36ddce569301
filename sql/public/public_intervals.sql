-- One row per interval: `intervals` as users query it. See docs/queries.md.
-- kind: view

with dated as (
    select *, episode_at(lo) as first_episode, episode_at(hi) as last_episode from intervals
)

select
    wme, first_episode, last_episode - first_episode + 1 as length, nullif(lti, 0) as lti,
    last_episode, lo as first_position, hi as last_position
from dated;
