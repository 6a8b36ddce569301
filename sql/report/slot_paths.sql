-- One row per parent and attribute, with the path under which it is reported. All below a deep node is one path.
-- kind: table

with used as (
    select distinct parent, attribute from slot_costs
),

named as (
    select symbol as attribute, path_step(plain(string, integer, float)) as step
    from symbols
    where symbol in (select used.attribute from used)
),

placed as (
    select parent, attribute, steps || '.' || if(deep, '**', step) as steps
    from used
    inner join named using (attribute)
    left join shown_paths on used.parent = shown_paths.node
)

select *, coalesce(path_text(steps), '(unreachable)') as path from placed;
