-- One row per stay and longest span in which its kind's key has one value there. The stay lasts `until`.
-- kind: table

select stay, kind, parent, key_values.lo, key_values.hi, value, examined.hi as until
from key_values
inner join examined using (probe);
