-- One row per span of a fact at the end of any path of --by. `name` is the attribute that a context has it under.
-- kind: loop state

select
    null::varchar as name, null::ubigint as identity, null::integer as attribute, null::boolean as link,
    null::ubigint as target, null::integer as lo, null::integer as hi
where false;
