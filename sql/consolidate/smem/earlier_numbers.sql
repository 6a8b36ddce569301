-- One row per alias that an earlier script wrote as a number. $numbers is a JSON object of them.
-- kind: table

select key as alias, value::bigint as lti from json_each($numbers::json);
