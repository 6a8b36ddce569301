-- One row per row of `key_values`, with the `object` that it would be by its candidate key. Objects of the candidates
-- in $kind_wide keep their identity from parent to parent.
-- kind: table

select
    candidate, probe, parent, key_values.lo, key_values.hi,
    hash(value, if(list_contains($kind_wide::integer[], candidate), 0, parent)) as object
from key_values
inner join examined using (probe);
