-- One row: whether an episode can hold all the leaves of a cue, while its graph match depends on which of several
-- nodes has which. That takes an attribute with two links at once, which is harmless only if it is the one such, in
-- a tree, and leads to a state among $chains: one below which the cue has a single leaf.
-- kind: table

with forks as materialized (
    select distinct low_of(target) as state from taken_moves
    where target is not null
    qualify lo <= lag(hi) over (partition by subject, attribute order by lo)
)

select
    count(*) > 1
    or (count(*) = 1 and (not list_contains($chains::integer[], min(state)) or exists (select 1 from shared_nodes)))
        as in_doubt
from forks;
