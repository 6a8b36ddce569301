-- One row per chosen window, longest first, as `epmill windows` gives it.
-- kind: table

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
from chosen_windows
inner join explanations using (wme, lo)
left join spellings on chosen_windows.value = spellings.symbol
order by length desc, steps asc, lo asc, parent asc, wme asc;
