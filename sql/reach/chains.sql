-- One row per span of a jump, for reach/leap.sql. Each vertex jumps from the one whose arcs to it hold longest,
-- among those numbered lower if $upward, and else higher. So the jumps form chains, and never a cycle.
-- Nodes are numbered as they are made, so a list runs one way or the other.

create or replace temp table jumps as
with pairs as (
    select key, target, sum(hi - lo + 1) as episodes from arcs
    where key != target and (key < target) = $upward
    group by key, target
),

chosen as (
    select arg_max(key, (episodes, -abs(key - target))) as key, target from pairs
    group by target
),

taken as (
    select target as key, lo, hi from arcs
    semi join chosen using (key, target)
)

select chosen.key, target, lo, hi
from merged('taken', 0) as lasting
inner join chosen on lasting.key = chosen.target;
