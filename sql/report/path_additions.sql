-- One row per parent, attribute and bucket, with its path and what it added.
-- kind: view

select coalesce(path, overhead) as path, steps, bucket_additions.*
from bucket_additions
left join slot_paths using (parent, attribute);
