-- One row per WME that a scan takes, as the ledger takes it.
-- kind: view

select
    object, node, attribute, value,
    false as link,
    count(*) as windows,
    max(hi - lo + 1) as longest,
    sum(hi - lo + 1) as support,
    0 as new_windows,
    0 as new_support,
    min(lo) as first_seen,
    max(hi) as last_seen,
    scan as held_until,
    scan as held, false as changed, false as multivalued, false as contains
from scanned_wmes
inner join intervals using (wme)
group by object, node, attribute, value, scan;
