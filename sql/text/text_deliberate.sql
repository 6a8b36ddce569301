-- One row per deliberate episode of a text. These too have the parent -1.
-- kind: table

select first_episode as episode from recorded_rows
where parent = -1 and attribute = 'deliberate';
