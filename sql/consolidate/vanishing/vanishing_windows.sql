-- One row per window of $threshold episodes or more that touches none of `kept_spans`.
-- kind: table

with kept as (
    select lo as kept_from, hi as kept_until from in_positions('kept_spans', 'spans')
),

long_windows as (
    select * from windows
    where hi - lo + 1 >= $threshold
)

select wme, parent, attribute, value, child, lo, hi, hi - lo + 1 as length
from long_windows
asof join kept on lo <= kept_until
inner join wmes using (wme)
where hi < kept_from;
