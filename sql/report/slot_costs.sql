-- One row per slot, which is a parent and an attribute, and table that its rows go to, with their bytes.
-- kind: table

select parent, attribute, trees_of(side, if(is_point, 'point', 'range')) as trees, sum(bytes) as bytes
from interval_costs
group by all
union all
select parent, attribute, trees_of(wme, 'own') as trees, sum(own_bytes) as bytes from wme_costs
group by all;
