-- One row per name among $names that is the text of some attribute.

select distinct plain(string, integer, float) as text
from symbols
where symbol in (select attribute from wmes) and list_contains($names::varchar[], text);
