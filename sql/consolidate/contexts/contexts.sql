-- One row per context, with its episodes in all. It `is_rare` if they are fewer than $threshold.
-- kind: table

select
    context, count(*) as windows, max(hi - lo + 1) as longest, sum(hi - lo + 1)::bigint as support,
    min(lo) as first_seen, max(hi) as last_seen, support < $threshold as is_rare
from context_spans
group by context;
