-- One row per stay and longest span in which its kind's key has one value there.
-- kind: table

select stay, kind, parent, key_values.lo, key_values.hi, value
from key_values
inner join examined using (probe);
