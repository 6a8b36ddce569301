-- One row per trial of a database. One that epmill wrote lists its trials, as the JSON $listed, up to the episode
-- $listed_until, since eviction and filters leave too little to count them by. Whatever follows that episode was
-- recorded after a reopening.
-- kind: table

with listed as (
    select pair[1] as trial, pair[2] as first_episode from (select unnest($listed::integer[][]) as pair)
),

later as (
    select episode from restarts
    where episode > $listed_until
    union
    select $listed_until + 1 as episode
)

select trial, first_episode from listed
union all
select
    (select coalesce(max(listed.trial), 0) from listed) + row_number() over (order by episode) as trial,
    episode as first_episode
from later;
