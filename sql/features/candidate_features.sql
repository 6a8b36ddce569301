-- One row per feature of each of $candidates. A candidate is a number and a kind, with features like '.tag.code'.
-- kind: table

select each.candidate, each.kind, unnest(each.features) as feature
from (select unnest($candidates::struct(candidate integer, kind varchar, features varchar[])[]) as each); -- noqa: PRS
