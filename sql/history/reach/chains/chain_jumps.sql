-- One row per span of a jump of one arc. Each vertex jumps from the one whose arcs to it hold longest, among those
-- numbered lower if $upward, and else higher. So the jumps form chains, and never a cycle. Nodes are numbered as
-- they are made, so a list runs one way or the other.
-- kind: table

with pairs as (
    select subject, target, sum(hi - lo + 1) as episodes from arcs
    where subject != target and (subject < target) = $upward
    group by subject, target
),

chosen as (
    select arg_max(subject, (episodes, -abs(subject - target))) as subject, target from pairs
    group by target
),

taken as (
    select target as subject, lo, hi from arcs
    semi join chosen using (subject, target)
)

select chosen.subject, target, lo, hi
from merged('taken', 0) as lasting
inner join chosen on lasting.subject = chosen.target;
