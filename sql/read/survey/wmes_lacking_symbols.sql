-- One row per WME that uses a symbol which does not exist.
-- kind: view

select wme
from raw_wmes
where
    attribute not in (select symbol from raw_symbols)
    or (value is not null and value not in (select symbol from raw_symbols));
