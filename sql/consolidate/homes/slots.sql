-- One row per node and attribute that it ever has.
-- kind: table

select parent as node, attribute, max(wme) > 0 as has_constant from wmes
group by parent, attribute;
