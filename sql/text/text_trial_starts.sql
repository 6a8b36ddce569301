-- One row per trial of a text. These too have the parent -1, and their number as a `child`.
-- kind: table

select child as trial, first_episode from recorded_rows
where parent = -1 and attribute = 'trial';
