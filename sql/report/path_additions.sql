-- One row per parent, attribute and bucket, with its path and what it added.
-- kind: view

select coalesce(path, '(episode numbers)') as path, bucket_additions.*
from bucket_additions
left join slot_paths using (parent, attribute);
