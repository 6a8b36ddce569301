-- One row per object of the file, as `known_objects` takes it, with the last episode in which it had a node.
-- kind: table

-- After a renumbering an object also has lifetimes under the new numbers, which its facts may not use.
with runs_with_facts as (
    select unnest([object, value]) as object, run_number as run from ledger_file
),

last_sightings as (
    select object, node, pair(run, last_episode) as seen from object_notes
    semi join runs_with_facts using (object, run)
    where kind = 'lifetime'
    qualify row_number() over (partition by object order by seen desc, node asc) = 1
)

select object, value as steps, last_sightings.node, seen from object_notes
left join last_sightings using (object)
where kind = 'path';
