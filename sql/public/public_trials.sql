-- One row per trial: `trials` as users query it. See docs/queries.md.
-- kind: table

select trial, episode_at(lo) as first_episode, episode_at(hi) as last_episode, hi - lo + 1 as episodes
from trial_spans
order by trial;
