-- One row per selected window, longest first.

select
    path_text(steps) as path,
    spelling as value,
    parent as node,
    child,
    episode_at(lo) as first_episode,
    episode_at(hi) as last_episode,
    length,
    state,
    why,
    object
from selected
inner join explained using (wme, lo)
left join spellings on selected.value = spellings.symbol
order by length desc, steps asc, lo asc, parent asc, wme asc;
