-- How many WMEs use a symbol that does not exist.

select count(*) as dangling
from wmes
where
    attribute not in (select symbol from symbols)
    or (value is not null and value not in (select symbol from symbols));
