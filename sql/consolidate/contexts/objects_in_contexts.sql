-- One row per followed object and per context's copy of one, as the ledger takes it. All are as of position $last, and
-- each context stands by itself, as a thing does.
-- kind: table

with described as (
    select object, steps, kind, owner, sort = 'thing' as is_thing from followed_objects
    union all
    select copy as object, steps, 'context' as kind, root as owner, identity = 0 as is_thing from context_copies
)

select
    *, $last::integer as position, null::ubigint as identity, null::bigint as ends, null::integer as node,
    null::varchar as lti
from described;
