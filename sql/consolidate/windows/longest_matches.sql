-- One row per window among the $limit longest that match, longest first, with its value spelt and its episodes.
-- kind: table

with longest as (
    select * from matching_windows
    order by length desc, steps asc, lo asc, parent asc, wme asc
    limit $limit
)

select
    longest.*, path_text(steps) as path, spelling,
    episode_of(lo, 'episodes') as first_episode, episode_of(hi, 'episodes') as last_episode
from longest
left join spellings on longest.value = spellings.symbol
order by length desc, steps asc, lo asc, parent asc, wme asc;
