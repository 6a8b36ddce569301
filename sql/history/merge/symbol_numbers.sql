-- One row per symbol of each history, with the number that equal symbols share.
-- kind: table

with ranked as (
    select *, min(symbol) over (partition by string, integer, float) as earliest
    from side_symbols
)

select *, dense_rank() over (order by earliest, string, integer, float)::integer - 1 as number from ranked;
