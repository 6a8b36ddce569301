-- One row per window of `wanted_windows` that is from $min_length to $max_length long.
-- kind: table

with paths as (
    select node as parent, attribute, coalesce(steps, '.?') || '.' || step as steps
    from slots
    inner join attributes using (attribute)
    left join node_paths using (node)
)

select wme, parent, attribute, value, child, steps, lo, hi, hi - lo + 1 as length
from wanted_windows
inner join wmes using (wme)
inner join paths using (parent, attribute)
where hi - lo + 1 between $min_length and $max_length;
