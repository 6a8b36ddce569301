-- One row per episode of a run with gaps, with its position.
-- kind: table

select
    unnest(range(lo, hi + 1))::integer as position,
    unnest(range(first_episode, last_episode + 1))::integer as episode
from spans;
