-- One row per trial, with its episodes. Of more than $points trials, each row is the mean of a few that are adjacent.
-- kind: table

with bins as (
    select (2 ** greatest(ceil(log2(count(*) / $points)), 0))::integer as width from trial_spans
),

numbered as (
    select trial, hi - lo + 1 as episodes, (row_number() over (order by trial) - 1) // width as bin
    from trial_spans
    cross join bins
)

select min(trial) as trial, count(*) as trials, avg(episodes) as episodes from numbered
group by bin
order by bin;
