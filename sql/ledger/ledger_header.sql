-- One row: the header of the ledger $file.
-- kind: table

select decode(value) as header from parquet_kv_metadata($file)
where key = 'epmill';
