-- One row per trial of a database. One that epmill wrote lists its trials, since eviction and filters leave too little
-- to count them by. Whatever follows its last episode was recorded after a reopening.
-- kind: table

with words as materialized (
    select symbol, string from raw_symbols
    where string in ('superstate', 'nil', 'type', 'state')
),

worded as materialized (
    select wme, attribute, value from raw_wmes
    where parent = 0 and (attribute in (select words.symbol from words)) is true
),

-- A `soar init` and a reopening both close every interval, and nothing else splits the top state's ^superstate nil,
-- or its ^type state, which an agent that excludes the first may still record.
witness as (
    select wme
    from worded
    inner join words as attributes on worded.attribute = attributes.symbol
    inner join words as constants on worded.value = constants.symbol
    where attributes.string || ' ' || constants.string in ('superstate nil', 'type state')
    order by attributes.string
    limit 1
),

held as materialized (
    select first_episode, last_episode from raw_intervals
    semi join witness using (wme)
    where first_episode <= last_episode
),

restarts as (
    select first_episode from held
    where first_episode > $listed_until and first_episode - 1 in (select earlier.last_episode from held as earlier)
    union
    select $listed_until + 1 as first_episode
),

listed as (
    select pair[1] as trial, pair[2] as first_episode from (select unnest($listed::integer[][]) as pair)
)

select trial, first_episode from listed
union all
select
    (select coalesce(max(listed.trial), 0) from listed) + row_number() over (order by first_episode) as trial,
    first_episode
from restarts;
