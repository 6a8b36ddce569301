-- One row per symbol of a text, with its value.
-- kind: table

select
    symbol,
    case when word[1] = 's' then word[2:] end as string,
    case when word[1] = 'i' then word[2:]::bigint end as integer,
    case when word[1] = 'f' then word[2:]::double end as float
from text_words;
