-- One row per trial and run of consecutive episode numbers in it.
-- kind: table

with existing as (
    select 0 as subject, lo, hi, first_episode - lo as shift from spans
),

cover as (
    select 0 as subject, lo, hi from trial_spans
)

select trial_spans.trial, pieces.lo + shift as first_episode, pieces.hi + shift as last_episode
from intersected('existing', 'cover') as pieces
inner join trial_spans on pieces.cover_lo = trial_spans.lo;
