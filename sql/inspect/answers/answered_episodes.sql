-- One row per episode among $answers: its number in `old_episodes`, before any renumbering, and whether it is faded.
-- kind: table

with answered as (
    select episode, position from episodes
    where episode in (select unnest($answers::integer[]))
)

select answered.episode, old_episodes.episode as old_episode, coalesce(position <= hi, false) as faded
from answered
inner join old_episodes using (position)
asof left join faded_spans on position >= lo;
