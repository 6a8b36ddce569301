-- One row per string that matches $pattern.
-- kind: table

select string, symbol from symbols
where regexp_matches(string, $pattern);
