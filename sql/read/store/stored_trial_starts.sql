-- One row per trial of a store. A store without the column `trial` is one trial.
-- kind: table

with numbered as (
    select * from episodes_file
    union all by name
    select null::integer as trial
    where false
)

select coalesce(trial, 1) as trial, min(episode) as first_episode from numbered
group by all;
