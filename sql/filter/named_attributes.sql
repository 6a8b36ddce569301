-- One row per symbol whose text is among $names.

select symbol, plain(string, integer, float) as text, string is not null as is_string
from prior_symbols
where symbol in (select attribute from prior_wmes) and list_contains($names::varchar[], text)
order by symbol;
