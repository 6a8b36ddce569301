-- One row per word of a text, with its symbol, numbered in the order of first appearance.
-- kind: table

with uses as (
    select unnest([attribute, value]) as word, since from text_triples
    union all
    select unnest(['sroot', 'soperator*']) as word, unnest([-1, 0]) as since
)

select word, row_number() over (order by min(since), word)::integer - 1 as symbol
from uses
where word is not null
group by word;
