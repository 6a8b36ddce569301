-- Names the objects that the episodes mark as one LTI of the agent's smem, and joins those of the same LTI.
-- An object that has an alias keeps it, and one marked as several LTIs is none of them.

create temp table instances as
with marks as (
    select child as key, lti, lo, hi
    from intervals
    inner join wmes using (wme)
    where lti != 0 and child != 0
),

marked as (
    select object, '@' || min(lti) as name
    from intersected('marks', 'lifetimes')
    inner join members on pair(cover_lo, key) = members.lifetime
    where object not in (select names.object from names)
    group by object
    having min(lti) = max(lti)
)

select object, name from marked
where name in (select smem_ltis.name from main.smem_ltis);

insert into names
select min(object) as object, name, arg_min(steps, object) as steps
from instances
inner join node_paths on low_of(object) = node_paths.node
where name not in (select names.name from names)
group by name;

create or replace temp table joins as
select names.object as earlier, instances.object as later
from instances
inner join names using (name);
