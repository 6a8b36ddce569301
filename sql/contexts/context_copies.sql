-- One row per context of $threshold episodes or more, and object that it has a copy of: the top state, each object that
-- has facts in it alone, and the homes above those. `copy` is the alias, in $namespace.
-- kind: table

with recursive homes as materialized (
    select own.identity, parents.identity as parent
    from followed_objects as own
    inner join followed_objects as parents on own.parent = parents.object
),

walk (context, identity) as (
    select context, 0::ubigint from contexts
    where support >= $threshold
    union
    select context, identity from context_facts
    union
    select context, parent from walk
    inner join homes using (identity)
)

select
    context, identity, object, parent, kind, steps,
    alias_of($namespace, if(identity = 0, 'context', step), digest(context || ' ' || identity)) as copy
from walk
inner join followed_objects using (identity);
