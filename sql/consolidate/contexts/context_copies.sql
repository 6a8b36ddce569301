-- One row per context that is not rare, and object that it has a copy of: the top state, each object that
-- has facts in it alone, and the homes above those. `copy` is the alias, in $namespace, and `root` the context's own.
-- kind: table

with recursive walk (context, identity) as (
    select context, 0::ubigint from contexts
    where not is_rare
    union
    select context, identity from context_facts
    union
    select context, parent from walk
    inner join followed_objects using (identity)
    where parent is not null
)

select
    context, identity, parent, kind, steps,
    alias_of($namespace, if(identity = 0, 'context', step), digest(context || ' ' || identity)) as copy,
    alias_of($namespace, 'context', digest(context || ' 0')) as root
from walk
inner join followed_objects using (identity);
