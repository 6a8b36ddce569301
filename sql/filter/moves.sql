-- Finds the WMEs that a path may take. A vertex is a node and a state of the automaton that follows
-- the filters' paths. $transitions are its moves, on letters that number $symbols from 1; any other
-- attribute is letter 0.

create or replace temp table transitions as
select
    unnest(
        $transitions::struct(state integer, letter integer, next_state integer, included boolean)[], recursive := true
    );

create or replace temp table letters as
select unnest($symbols::integer[]) as attribute, generate_subscripts($symbols::integer[], 1) as letter;

create or replace temp view lettered as
select wme, parent, child, coalesce(letter, 0) as letter
from prior_wmes
left join letters using (attribute);

-- Leaving time aside first keeps a node from being paired with states that it can never be in.
create or replace temp table vertices as
with recursive links as materialized (
    select parent, child, letter from lettered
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

-- One row per WME and vertex from which a path may take it. A path ends on returning to the top state.
create or replace temp table moves as
select wme, pair(parent, state) as key, pair(nullif(child, 0), next_state) as target, included
from lettered
inner join vertices on lettered.parent = vertices.node
inner join transitions using (state, letter)
where included or child != 0;
