-- One row per span in which an unproven vertex is a seed, or is reached straight from a proven one.
-- kind: table

with entries as materialized (
    select subject, target, lo, hi from arcs
    anti join unproven_vertices using (subject)
    where target in (select ends.subject from unproven_vertices as ends)
),

entrances as (
    select subject, lo, hi from possible_spans
    semi join entries using (subject)
)

select subject, lo, hi from seeds
semi join unproven_vertices using (subject)
union all
select target as subject, lo, hi from intersected('entries', 'entrances');
