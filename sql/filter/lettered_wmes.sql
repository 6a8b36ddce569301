-- One row per WME, with the letter of its attribute. An attribute that no path names is letter 0.
-- kind: view

select wme, parent, child, coalesce(letter, 0) as letter
from wmes
left join letters using (attribute);
