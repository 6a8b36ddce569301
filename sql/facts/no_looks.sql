-- As `object_looks`, where every object has a key: not one row.
-- kind: view

select null::ubigint as identity, null::ubigint as look, null::integer as lookalikes
where false;
