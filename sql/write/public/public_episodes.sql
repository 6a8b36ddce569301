-- One row per episode: `episodes` as users query it.
-- kind: view

select
    episode,
    episode in (select deliberate.episode from deliberate) as deliberate,
    position,
    position in (select unnest(range(lo, hi + 1)) from faded_spans) as faded
from episodes;
