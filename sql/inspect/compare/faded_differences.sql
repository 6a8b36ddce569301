-- One row per window of faded episodes that their originals lack, wholly or in part (side 1), and per piece of
-- `spared_pieces`, the original's on the paths that fading spares, that they lack (side -1).
-- kind: table

with contents as materialized (
    select side, wme, dense_rank() over (order by parent, attribute_number, value_number, child) as content
    from both_wmes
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
