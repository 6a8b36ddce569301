-- One row per node and scan that took some of its WMEs, as the ledger takes it, with the LTI that the node then was.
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

select
    object, steps, lti, scan as position, node, null::ubigint as identity, null::varchar as kind,
    null::varchar as owner, false as is_thing, null::bigint as ends
from taken
left join node_paths using (node)
left join marks using (object);
