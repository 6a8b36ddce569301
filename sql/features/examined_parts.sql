-- One row per row of `examined`, and per stay up to two homes below it on the way to what is `asked` of its kind.
-- `branch` is the part just below the examined stay. One of the same kind, such as the next of a list, is no part.
-- kind: table

with own as not materialized (
    select probe, kind, stay as subject, lo, hi from examined
),

below as not materialized (
    select parent as subject, stay, step, kind as own_kind, linked_from as lo, linked_until as hi from homes
),

-- A key seldom lies in a part, and then this is empty.
on_the_way as materialized (
    select * from below
    where
        step in (
            select attributes.step from attributes
            inner join (select distinct steps from asked) on on_one_line(steps, '.' || attributes.step)
        )
),

owners as materialized (
    select * from own
    where subject in (select on_the_way.subject from on_the_way)
),

children as materialized (
    select probe, kind, stay as subject, found.lo, found.hi, step as first_step, '.' || step as steps
    from intersected('on_the_way', 'owners') as found
    inner join owners on found.subject = owners.subject and found.cover_lo = owners.lo
    where own_kind != kind and exists (
        select 1 from asked
        where asked.kind = owners.kind and on_one_line(asked.steps, '.' || found.step)
    )
),

grandchildren as (
    select probe, kind, stay, found.subject as branch, first_step, steps || '.' || step as steps, found.lo, found.hi
    from intersected('below', 'children') as found
    inner join children on found.subject = children.subject and found.cover_lo = children.lo
)

select
    probe, kind, 0 as depth, subject as stay, null::bigint as branch, null::varchar as first_step, '' as steps, lo, hi
from own
union all
select probe, kind, 1 as depth, subject as stay, subject as branch, first_step, steps, lo, hi from children
union all
select probe, kind, 2 as depth, stay, branch, first_step, steps, lo, hi from grandchildren;
