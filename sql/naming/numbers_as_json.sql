-- One row: the numbers that stand for aliases, as a JSON object.
-- kind: table

select coalesce(to_json(map(list(alias order by lti), list(lti order by lti))), '{}') as numbers from lti_numbers;
