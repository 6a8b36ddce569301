-- One row per WME and vertex from which Soar's matcher may take it for a cue on the automaton's paths, with the
-- columns of `moves`. Time is left aside, as the matcher leaves it when it looks for WMEs. A cue can pass through the
-- top state, as by ^top-state, but what lies $below a path ends there.
-- kind: table

with recursive steps as not materialized (
    select
        wme, parent, state, letter, included, next_state,
        case when child != 0 or not ($below and included) then child end as child
    from lettered_wmes
    inner join transitions using (letter)
    where included or wme < 0
),

links as materialized (
    select parent, state, child, next_state from steps
    where child is not null
),

walk (node, state) as (
    select 0, 0
    union
    select child, next_state
    from walk
    inner join links on walk.node = links.parent and walk.state = links.state
)

select wme, pair(parent, state) as subject, pair(child, next_state) as target, included, letter
from steps
where (parent, state) in (select (walk.node, walk.state) from walk);
