-- One row per window of faded episodes that their originals lack, wholly or in part (side 1), and per piece of
-- `spared_pieces`, the original's on the paths that fading spares, that they lack (side -1).
-- kind: table

with numbered as materialized (
    select side, symbol, dense_rank() over (order by string, integer, float) as number from both_symbols
),

contents as materialized (
    select side, wme, dense_rank() over (order by parent, attribute_number, value_number, child) as content
    from both_wmes
    inner join (select side, symbol as attribute, number as attribute_number from numbered) using (side, attribute)
    left join (select side, symbol as value, number as value_number from numbered) using (side, value)
),

claims as materialized (
    select side, wme, side * content as subject, lo, hi
    from (
        select 1 as side, wme, lo, hi from windows
        union all
        select -1 as side, wme, lo, hi from spared_pieces
    )
    inner join contents using (side, wme)
),

-- Each side's windows answer the other's claims.
answers as (
    select -side * content as subject, lo, hi
    from (
        select 1 as side, wme, lo, hi from windows
        union all
        select -1 as side, wme, lo, hi from original_windows
    )
    inner join contents using (side, wme)
)

select side, wme, lo, hi from claims
except
select side, wme, lo, hi from intersected('claims', 'answers');
