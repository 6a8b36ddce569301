-- One row per part of an examined stay, and longest span in which it holds the same constants. The `amount` is a digest
-- of them all, and the `feature` is the part's attribute.
-- kind: table

with constants as (
    select struct_pack(probe, kind, branch, first_step) as subject, lo, hi, amount
    from leaves
    where branch is not null and type != 'reference'
)

select subject.probe, subject.kind, '.' || subject.first_step as feature, lo, hi, digest(total::varchar) as amount
from summed('constants');
