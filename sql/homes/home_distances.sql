-- One row per stay that has a choice of homes, or whose node has links, with the least cost of a way to it from the top
-- state.
-- kind: table

with recursive ways as materialized ( -- noqa: PRS
    select parent, child, cost from home_candidates
    where has_choice or low_of(child) in (select distinct low_of(others.parent) from home_candidates as others)
),

walk (stay, distance) using key (stay, min(distance)) as (
    select top_stay(), 0::bigint
    union
    select child, distance + cost
    from walk
    inner join ways on walk.stay = ways.parent
)

select stay, distance from walk;
