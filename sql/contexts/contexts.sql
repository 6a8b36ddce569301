-- One row per context, with its episodes in all.
-- kind: table

select
    context, count(*) as windows, max(hi - lo + 1) as longest, sum(hi - lo + 1)::bigint as support,
    min(lo) as first_seen, max(hi) as last_seen
from context_spans
group by context;
