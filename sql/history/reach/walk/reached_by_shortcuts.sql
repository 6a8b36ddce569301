-- One row per vertex and span in which it is reached, once the shortcuts are taken.
-- kind: view

select subject, lo, hi from reached
where subject not in (select shortcut_frontier.subject from shortcut_frontier)
union all
select subject, lo, hi from shortcut_frontier;
