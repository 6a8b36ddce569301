-- One row per interval of a move that meets no inclusion, reversed. A walk along these finds when a vertex leads on
-- to one. Moves to a vertex that never can are left out.
-- kind: table

with recursive pending as materialized (
    select wme, target as subject, moves.subject as target from moves
    where wme < 0 and not included
),

hopeful (subject) as (
    select subject from backward_seeds
    union
    select target from pending
    inner join hopeful using (subject)
)

select subject, target, lo, hi
from intervals
inner join pending using (wme)
semi join hopeful using (subject);
