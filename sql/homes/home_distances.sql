-- One row per stay, with the least cost of a way to it from the top state.
-- kind: table

with recursive walk (stay, distance) using key (stay, min(distance)) as ( -- noqa: PRS
    select top_stay(), 0::bigint
    union
    select child, distance + cost
    from walk
    inner join home_candidates on walk.stay = home_candidates.parent
)

select stay, distance from walk;
