-- One row per block of positions on which doubtful nodes are followed through time, with how many such blocks it
-- stands for. A run of up to $length positions is one block. In a longer one the first block stands for itself alone,
-- as it builds working memory, and four more are spread over the rest.
-- kind: table

with sized as (
    select episodes::bigint as episodes, $length // 5 as width from run_measures
)

select 1 as lo, if(episodes <= $length, episodes, width)::integer as hi, 1::double as weight from sized
union all
select (hi - width + 1)::integer as lo, hi::integer as hi, (episodes - width) / (4 * width) as weight
from (select *, width + ((episodes - width) * unnest([1, 2, 3, 4]) // 4) as hi from sized)
where episodes > $length;
