-- One row per string that matches the regular expression $pattern.
-- kind: table

select string, symbol from symbols
where regexp_matches(string, $pattern);
