-- One row per node and attribute that it ever has, with the least and the greatest of its constants, if any.
-- kind: table

select parent as node, attribute, min(value) as least_value, max(value) as greatest_value from wmes
group by parent, attribute;
