-- One row per operator name, costliest first: in how many episodes it was the selected one, and what it changed.
-- kind: table

with selections as (
    select operator, count(*) as selected from selected_operators
    group by operator
)

select operator, selected, coalesce(sum(columns('^(added|removed|bytes)$')), 0)::bigint
from selections
left join changes_by_operator using (operator)
group by operator, selected
order by bytes desc, operator asc;
