-- One row: the length of the run, the $buckets stretches of equal length that it is cut into, and the rates at which
-- its tables of intervals fill.
-- kind: table

select
    max(hi) as episodes,
    $buckets::integer as buckets,
    max(last_episode) - max(hi) as shift,
    any_value(points) / max(hi) as points_an_episode,
    any_value(ranges) / max(hi) as ranges_an_episode
from spans
cross join
    (
        select count(*) filter (where lo = hi) as points, count(*) filter (where lo < hi) as ranges from intervals
        where wme > 0
    );
