-- One row per window that is from $min_length to $max_length long, with its path as `steps`.
-- kind: table

with paths as (
    select parent, attribute, coalesce(steps, '.?') || '.' || step as steps
    from (select distinct parent, attribute from wmes)
    inner join spellings on attribute = symbol
    left join node_paths on parent = node
)

select wme, parent, attribute, value, child, steps, lo, hi, hi - lo + 1 as length
from windows
inner join wmes using (wme)
inner join paths using (parent, attribute)
where hi - lo + 1 between $min_length and $max_length;
