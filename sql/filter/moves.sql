-- One row per WME and vertex, the `subject`, from which a path may take it. A link leads to the vertex `target`, but
-- a path ends on returning to the top state. A move is `included` if its path has met an inclusion.
-- kind: table

select wme, pair(parent, state) as subject, pair(nullif(child, 0), next_state) as target, included
from lettered_wmes
inner join vertices on lettered_wmes.parent = vertices.node
inner join transitions using (state, letter)
where included or child != 0;
