-- The header of the ledger $file.

select decode(value) as header from parquet_kv_metadata($file)
where key = 'epmill';
