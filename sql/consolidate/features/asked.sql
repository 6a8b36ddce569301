-- One row per kind and feature that is $asked of it.
-- kind: table

select unnest($asked::struct(kind varchar, family integer, steps varchar)[], recursive := true);
