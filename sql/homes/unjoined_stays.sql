-- One row per stay, as an object of its own. These stand for the sightings until some keys are known.
-- kind: view

select stay, node, lo, hi, kind, stay::ubigint as identity from homes
union all
select top_stay() as stay, 0 as node, 1 as lo, max(hi) as hi, '' as kind, 0 as identity from spans;
