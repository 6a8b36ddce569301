-- One row per attribute, with the set of `candidates` that exclude it.
-- kind: table

with attributes as (
    select symbol as attribute, string, '**.' || path_step(plain(string, integer, float)) as by_text from symbols
    where symbol in (select slot_paths.attribute from slot_paths)
)

select attribute, coalesce(bit_or(set_of(candidate)), 0) as cut
from attributes
left join candidates on name = if(string = 'operator*', 'operator', string) or pattern = by_text
group by attribute;
