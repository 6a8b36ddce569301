-- One row per span of the frontier, once it is taken through the hub to all the vertices that share cycles with it.
-- It holds all that its vertices have reached, in as few spans as can be.
-- kind: table

with inward as (
    select vertex as subject, lo, hi from hub_shortcuts
    where not outward
),

arrivals as (
    select cycle_hub.subject, lo, hi from intersected('inward', 'frontier')
    cross join cycle_hub
    union all
    select subject, lo, hi from frontier
    semi join cycle_hub using (subject)
),

at_hub as materialized (
    select * from merged('arrivals', 0)
),

onward as (
    select subject, vertex, lo, hi from hub_shortcuts
    cross join cycle_hub
    where outward
),

news as materialized (
    select subject, lo, hi from at_hub
    union all
    select vertex as subject, lo, hi from intersected('onward', 'at_hub')
),

known as (
    select * from news
    union all
    select * from reached
    where subject in (
        select news.subject from news
        union
        select frontier.subject from frontier
    )
)

select subject, lo, hi from merged('known', 0);
