-- One row per constant WME.
-- kind: view

select wme as wc_id, parent as parent_n_id, attribute as attribute_s_id, value as value_s_id
from wmes
where wme > 0
order by wc_id;
