-- One row per window, whole, in some episode of which a path of `moves` leads to its WME. A node that has no path
-- at all is found by its attributes, if they are among the bare $names.
-- kind: table

with taken as not materialized (
    select subject, wme, lo as window_lo, hi as window_hi, lo, hi
    from windows
    inner join moves using (wme)
    where included
)

select distinct wme, window_lo as lo, window_hi as hi from intersected('taken', 'led_to')
union all
select wme, lo, hi
from windows
inner join wmes using (wme)
inner join symbols on attribute = symbol
where list_contains($names::varchar[], string) and parent not in (select node_paths.node from node_paths);
