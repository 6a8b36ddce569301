-- One row: the bytes of the whole run.
-- kind: view

select sum(bytes)::bigint as bytes from bucket_additions;
