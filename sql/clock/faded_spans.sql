-- One row per run of consecutive episode numbers that exist and are faded, with its positions. The rows of
-- `faded_marks` may touch or overlap, and may name episodes that are gone.
-- kind: table

with marks as (
    select 0 as subject, first_episode as lo, last_episode as hi from faded_marks
),

marked as (
    select * from merged('marks', 0)
),

existing as (
    select 0 as subject, first_episode as lo, last_episode as hi, spans.lo - first_episode as shift from spans
)

select
    found.lo::integer as first_episode, found.hi::integer as last_episode,
    (found.lo + shift)::integer as lo, (found.hi + shift)::integer as hi
from intersected('existing', 'marked') as found
order by first_episode;
