-- One row per attribute whose text is among $names.
-- kind: table

select symbol, plain(string, integer, float) as text, string is not null as is_string
from symbols
where symbol in (select attribute from wmes) and list_contains($names::varchar[], text)
order by symbol;
