-- One row per window with a path that matches $regex, and from $min_length to $max_length long.
-- kind: table

with spelt as (
    select node as parent, attribute, coalesce(steps, '.?') || '.' || step as steps
    from slots
    inner join attributes using (attribute)
    left join node_paths using (node)
),

paths as (
    select * from spelt
    where regexp_matches(steps, $regex)
)

select wme, parent, attribute, value, child, steps, lo, hi, hi - lo + 1 as length
from windows
inner join wmes using (wme)
inner join paths using (parent, attribute)
where hi - lo + 1 between $min_length and $max_length;
