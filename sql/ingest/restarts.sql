-- One row per episode that follows a `soar init` or a reopening. Both close every interval, and nothing else splits
-- the top state's ^superstate nil, or its ^type state, which an agent that excludes the first may still record.
-- kind: table

with words as materialized (
    select symbol, string from raw_symbols
    where string in ('superstate', 'nil', 'type', 'state')
),

worded as materialized (
    select wme, attribute, value from raw_wmes
    where parent = 0 and (attribute in (select words.symbol from words)) is true
),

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
    select first_episode, last_episode from ended_intervals
    semi join witness using (wme)
    where first_episode <= last_episode
)

select distinct first_episode as episode from held
where first_episode - 1 in (select earlier.last_episode from held as earlier);
