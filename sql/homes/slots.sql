-- One row per node and attribute that it ever has.
-- kind: table

select parent as node, attribute, bool_or(wme > 0) as has_constants from wmes
group by parent, attribute;
