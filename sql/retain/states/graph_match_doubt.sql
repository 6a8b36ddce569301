-- One row: whether a cue's answer can depend on more than the states of its paths. That takes a fork: an attribute
-- with two links at once. Forks are harmless in a tree, if each leads to a state among $chains, below which the cue
-- has a single leaf, and no two lie above the same one of $leaves. Otherwise a graph match depends on which node has
-- which value, and Soar tries one again only if the score has moved since it last found a link. The matcher can also
-- lose count of the nodes below a link that ends.
-- kind: table

with forks as (
    select distinct low_of(target) as state from taken_moves
    where target is not null
    qualify lo <= lag(hi) over (partition by subject, attribute order by lo)
),

chained as (
    select unnest($chains::integer[]) as state, unnest($leaves::integer[]) as leaf
)

select count(*) > count(distinct leaf) or (count(*) > 0 and exists (select 1 from shared_nodes)) as in_doubt
from forks
left join chained using (state);
