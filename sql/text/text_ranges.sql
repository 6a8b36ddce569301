-- One row per run of episodes in a text. These travel among `recorded_rows` with the parent -1, as they are no WMEs.
-- kind: table

select first_episode, last_episode from recorded_rows
where parent = -1 and attribute = 'span';
