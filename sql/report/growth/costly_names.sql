-- One row per name whose cost is worth measuring, numbered from 0 as a `candidate`: the last attribute of a subtree of
-- $least bytes or more. It is given as a filter's `pattern` and, if it is a string, as the `name` that an engine takes.
-- The `path` is the largest subtree that it ends.
-- kind: table

with large as (
    select steps, step, modelled_bytes as bytes from growth_by_subtree
    where modelled_bytes >= $least and steps[1] = '.' and step != '**'
),

named as (
    select steps, step, bytes, case min(string) when 'operator*' then 'operator' else min(string) end as name
    from large
    inner join slot_paths using (steps)
    inner join symbols on attribute = symbol
    group by steps, step, bytes
),

ranked as (
    select
        path_text(first(steps order by bytes desc, steps asc)) as path,
        coalesce(path_step(name), '**.' || step) as pattern,
        name,
        row_number() over (order by max(bytes) desc, pattern asc) - 1 as candidate
    from named
    group by pattern, name
)

select * from ranked
where candidate < most_candidates();
