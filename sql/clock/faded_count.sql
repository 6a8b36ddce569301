-- One row: how many episodes are faded.
-- kind: view

select coalesce(sum(hi - lo + 1), 0)::bigint as episodes from faded_spans;
