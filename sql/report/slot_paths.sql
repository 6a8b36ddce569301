-- One row per parent and attribute, with the path under which it is reported.
-- kind: table

with used as (
    select parent, attribute, bool_or(trees < 0) as has_links from slot_costs
    group by all
),

named as (
    select symbol as attribute, string as name, path_step(plain(string, integer, float)) as step
    from symbols
    where symbol in (select used.attribute from used)
)

select used.*, name, steps || '.' || step as steps, coalesce(path_text(steps || '.' || step), '(unreachable)') as path
from used
inner join named using (attribute)
left join node_paths on used.parent = node_paths.node;
