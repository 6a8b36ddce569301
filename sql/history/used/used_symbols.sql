-- One row per symbol that a WME still uses. The engines expect `root` and `operator*` to be symbols 0 and 1.
-- kind: table

select * from symbols
where
    symbol <= 1
    or symbol in (
        select attribute from used_wmes
        union all
        select value from used_wmes
        where value is not null
    );
