-- One row per WME and vertex, the `subject`, from which a path may take it. A vertex is a node, paired with a state
-- of the automaton in which a path may come to it. A link leads to the vertex `target`, but a path ends on returning
-- to the top state. A move is `included` if its path has met an inclusion.
-- kind: table

with recursive links as materialized (
    select parent, child, letter from lettered_wmes
    where wme < 0 and child != 0
),

-- Leaving time aside first keeps a node from being paired with states that it can never be in.
vertices (node, state) as (
    select 0, 0
    union
    select child, next_state
    from vertices
    inner join links on vertices.node = links.parent
    inner join transitions using (state, letter)
)

select wme, pair(parent, state) as subject, pair(nullif(child, 0), next_state) as target, included
from lettered_wmes
inner join vertices on lettered_wmes.parent = vertices.node
inner join transitions using (state, letter)
where included or child != 0;
