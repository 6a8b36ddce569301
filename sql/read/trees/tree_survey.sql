-- One row on a database's ranges: how many are `misfiled`, so that the engines cannot find them, where the first of
-- those starts, and how many are `inverted`. A range is found only at its fork node: the number in it with the most
-- trailing zeros, so that the numbers one lowest set bit away on either side lie outside it. The trees are placed by
-- $constant_shift and $constant_root, and by $link_shift and $link_root.
-- kind: table

with ranges as (
    select
        first_episode, last_episode, fork::bigint as node, node & -node as step,
        node + if(wme > 0, try_cast($constant_shift as bigint), try_cast($link_shift as bigint)) as middle,
        if(wme > 0, try_cast($constant_root as bigint), try_cast($link_root as bigint)) as root
    from raw_spans
    where fork is not null
),

odd as (
    select first_episode, last_episode from ranges
    where
        (
            middle between first_episode and last_episode
            and (node <= 0 or (node < 2 * root and middle - step < first_episode and middle + step > last_episode))
        ) is not true
)

select
    count(*) filter (where first_episode <= last_episode) as misfiled,
    min(first_episode) filter (where first_episode <= last_episode) as first_episode,
    count(*) filter (where first_episode > last_episode) as inverted
from odd;
