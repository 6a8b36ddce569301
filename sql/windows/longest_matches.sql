-- As `chosen_windows`: one row per window among the $limit longest that match.
-- kind: table

select * from matching_windows
order by length desc, steps asc, lo asc, parent asc, wme asc
limit $limit;
