-- One row per span of a term of a feature. A feature's value is the sum of its terms' hashes, so it may be a set.
-- A leaf is a term of its own path. A part is a term of its attribute, as a digest of all the constants in it.
-- kind: table

with constants as (
    select struct_pack(probe, kind, branch, first_step) as subject, lo, hi, digest(feature || ' ' || value) as amount
    from leaves
    where branch is not null and type != 'reference'
)

select probe, kind, feature, naming, type, lo, hi, digest(feature || ' ' || value) as amount from leaves
union all
select
    subject.probe, subject.kind, '.' || subject.first_step as feature, 0 as naming, 'branch' as type, lo, hi,
    digest(total::varchar) as amount
from summed('constants');
