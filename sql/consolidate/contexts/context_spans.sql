-- One row per longest span of a context: a combination of values on all $paths of the paths.
-- kind: table

with terms as (
    select name as subject, lo, hi, digest(name || value) as amount from path_values
),

-- The high bits count the paths that have a value.
paths as (
    select 0 as subject, lo, hi, (1::hugeint << 96) + digest(total::varchar) as amount from summed('terms')
)

select digest(total::varchar) as context, lo, hi from summed('paths')
where total >> 96 = $paths;
