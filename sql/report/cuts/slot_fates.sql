-- One row per parent and attribute, with the sets of candidates under which it is `kept`, and `doubtful` for how long.
-- kind: table

select parent, attribute, path, coalesce(kept, 0) & ~cut as kept, coalesce(doubtful, 0) & ~cut as doubtful
from slot_paths
inner join cut_attributes using (attribute)
left join node_fates on parent = node;
