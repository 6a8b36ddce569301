-- One row per kind of fault that the rows have: how many, and the first as a sentence.
-- kind: table

with uses as (
    select wme, attribute as symbol from raw_wmes
    union all
    select wme, value as symbol from raw_wmes
    where wme > 0
),

dangling as (
    select concat(wme_name(wme), ' uses symbol ', symbol, ', which has no value') as fault
    from uses
    anti join raw_symbols using (symbol)
),

inverted as (
    select concat(wme_name(wme), ' runs from episode ', first_episode, ' back to ', last_episode) as fault
    from raw_intervals
    where last_episode < first_episode
),

missing as (
    select concat(wme_name(wme), ' has an interval from episode ', first_episode, ', but does not exist') as fault
    from raw_intervals
    anti join raw_wmes using (wme)
),

overlapping as (
    select concat(wme_name(wme), ' has two intervals in episode ', first_episode) as fault
    from raw_intervals
    where last_episode >= first_episode
    qualify first_episode <= lag(last_episode) over (partition by wme order by first_episode, last_episode)
),

repeated as (
    select concat(wme_name(min(wme)), ' and ', wme_name(max(wme)), ' are the same triple') as fault
    from raw_wmes
    group by parent, attribute, value, child
    having count(*) > 1
),

-- Retrieval prunes a link by the last episode that the database states for it, and so misses it after that.
stale as (
    select concat(wme_name(wme), ' is present after its last episode, ', last_episode_id) as fault
    from raw_intervals
    inner join raw_link_ends using (wme)
    where wme < 0
    group by wme, last_episode_id
    having max(last_episode) > last_episode_id
),

found as (
    select 'dangling symbols' as kind, fault from dangling
    union all
    select 'inverted intervals' as kind, fault from inverted
    union all
    select 'missing WMEs' as kind, fault from missing
    union all
    select 'overlapping intervals' as kind, fault from overlapping
    union all
    select 'repeated WMEs' as kind, fault from repeated
    union all
    select 'stale link ends' as kind, fault from stale
)

select kind, count(*) as faults, min(fault) as example from found
group by kind
order by kind;
