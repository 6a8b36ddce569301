-- One row per window that is asked for: with a path that matches $regex, and from $min_length to
-- $max_length long. Of those, the $limit longest. Returns how many there were in all.

create temp table paths as
with slots as (
    select distinct parent, attribute from wmes
),

spelt as (
    select parent, attribute, coalesce(steps, '.?') || '.' || step as steps
    from slots
    inner join spellings on slots.attribute = spellings.symbol
    left join node_paths on slots.parent = node_paths.node
)

select * from spelt
where regexp_matches(steps, $regex);

create temp table matching as
select wme, parent, attribute, value, child, steps, lo, hi, hi - lo + 1 as length
from windows
inner join wmes using (wme)
inner join paths using (parent, attribute)
where hi - lo + 1 between $min_length and $max_length;

create temp table selected as
select * from matching
order by length desc, steps asc, lo asc, parent asc, wme asc
limit $limit;

select count(*) as matching from matching;
