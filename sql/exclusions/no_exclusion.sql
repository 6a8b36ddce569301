-- One row: the candidate that excludes nothing. Like any filter, it drops what the top state does not reach.
-- kind: view

select '(unreachable)' as path, null::varchar as pattern, null::varchar as name, 0 as candidate;
