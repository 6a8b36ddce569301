-- One row per parent and attribute, with the path under which it is reported.

create temp table slot_costs as
select parent, attribute, trees_of(side, if(is_point, 'point', 'range')) as trees, sum(bytes) as bytes
from interval_costs
group by all
union all
select parent, attribute, trees_of(wme, 'own') as trees, sum(own_bytes) as bytes from wme_costs
group by all;

create temp table slots as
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

create temp view path_additions as
select coalesce(path, '(episode numbers)') as path, additions.*
from additions
left join slots using (parent, attribute);

-- One row per bucket, with its last episode.
create temp table buckets as
with counted as (
    select bucket, sum(episodes) as episodes, (sum(sum(episodes)) over (order by bucket))::integer as last_position
    from additions
    group by bucket
)

select *, episode_at(last_position) as episode from counted;

-- The filters' SQL reads a history as `prior`. For what can ever be reached, one constant a slot will do.
create temp view prior_symbols as select * from symbols
where symbol in (select slots.attribute from slots);

create temp table prior_wmes as
select wme, parent, attribute, child from wmes
where wme < 0
union all
select min(wme) as wme, parent, attribute, null as child from wmes
where wme > 0
group by parent, attribute;
