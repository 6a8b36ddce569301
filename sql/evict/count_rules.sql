-- One row per keep rule, with how many episodes it keeps by itself.

with keyed as (
    select rule as key, lo, hi from reasons
)

select key as rule, sum(hi - lo + 1)::bigint as episodes from merged('keyed', 0)
group by key
order by key;
