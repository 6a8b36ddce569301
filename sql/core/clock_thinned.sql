-- Positions and episode numbers in a run with gaps. clock_unbroken.sql explains the three names.

create table episodes as
select
    unnest(range(lo, hi + 1))::integer as position,
    unnest(range(first_episode, last_episode + 1))::integer as episode
from spans;

create macro episode_at(
    place) as (
    select clock.episode from episodes as clock
    where clock.position = place
);

-- The stretches of 1024 episode numbers in which some episode exists.
create table occupied as select distinct episode >> 10 as stretch from episodes;

create macro clipped(dated) as table (
    -- An as-of join sorts its input, so what lies wholly in an empty stretch goes first.
    with nearby as (
        select * from query_table(dated)
        where first_episode >> 10 != last_episode >> 10 or first_episode >> 10 in (select stretch from occupied)
    ),

    located as (
        select
            nearby.* exclude (first_episode, last_episode),
            opening.lo + greatest(nearby.first_episode - opening.first_episode, 0) as lo,
            closing.hi - greatest(closing.last_episode - nearby.last_episode, 0) as hi
        from nearby
        asof join spans as opening on nearby.first_episode <= opening.last_episode
        asof join spans as closing on nearby.last_episode >= closing.first_episode
    )

    select * from located
    where lo <= hi
);
