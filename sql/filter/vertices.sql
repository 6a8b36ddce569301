-- One row per vertex: a node, and a state of the automaton in which a path may come to it. Leaving time aside first
-- keeps a node from being paired with states that it can never be in.
-- kind: table

with recursive links as materialized (
    select parent, child, letter from lettered_wmes
    where wme < 0 and child != 0
),

walk (node, state) as (
    select 0, 0
    union
    select child, next_state
    from walk
    inner join links on walk.node = links.parent
    inner join transitions using (state, letter)
)

select node, state from walk;
