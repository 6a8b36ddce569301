-- One row: how many trials there are, and the mean length of the first and of the last tenth of them.
-- kind: table

with ranked as (
    select
        hi - lo + 1 as episodes,
        row_number() over (order by trial) as turn,
        count(*) over () as trials,
        ceil(trials / 10)::bigint as tenth
    from trial_spans
)

select
    trials, tenth,
    avg(episodes) filter (where turn <= tenth) as early,
    avg(episodes) filter (where turn > trials - tenth) as late
from ranked
group by trials, tenth;
