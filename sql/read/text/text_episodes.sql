-- One row per thing that a text says of its episodes, by `kind`: a span of them, a deliberate one, or the start of a
-- trial. These travel among `recorded_rows` with the parent -1, as they are no WMEs.
-- kind: table

select attribute as kind, child as trial, first_episode, last_episode from recorded_rows
where parent = -1;
