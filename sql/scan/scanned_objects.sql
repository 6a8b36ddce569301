-- As `known_objects`: one row per object of the ledger, and per node and scan that took some of its WMEs, with the LTI
-- that the node then was.
-- kind: table

with taken as materialized (
    select distinct object, node, scan from scanned_wmes
),

marks as (
    select object, '@' || min(lti) as lti
    from taken
    inner join wmes on taken.node = wmes.child
    inner join intervals using (wme)
    where lti != 0 and scan between lo and hi
    group by object
)

select * from known_objects
union all by name
select object, steps, lti
from taken
left join node_paths using (node)
left join marks using (object);
