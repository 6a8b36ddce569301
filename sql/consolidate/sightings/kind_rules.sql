-- One row per kind, with its `population` among $populations, if it has one.
-- kind: table

select * from kinds
left join (select unnest($populations::struct(kind varchar, population varchar)[], recursive := true)) using (kind);
