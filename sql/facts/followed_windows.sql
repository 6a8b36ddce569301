-- As `chosen_windows`: one row per window of a followed slot.
-- kind: view

select wme, parent, attribute, value, child, lo, hi
from windows
inner join wmes using (wme)
semi join followed_slots on wmes.parent = followed_slots.node and wmes.attribute = followed_slots.attribute;
