-- Between positions and episode numbers. Models call `episode_at` and `clipped`, and a history's clock says which
-- version that means: in an unbroken run the two differ by a constant, while a thinned one has gaps.

-- The number of the episode at a position, by a relation like `episodes`. The columns are renamed, or they would hide
-- the caller's own.
create macro episode_of(wanted, clock) as (
    select clock_episode from (select position as clock_position, episode as clock_episode from query_table(clock))
    where clock_position = wanted
);

create macro episode_at_unbroken(wanted) as wanted + (select first_episode - 1 from spans);

-- The columns are renamed, or they would hide the caller's own `position` or `episode`.
create macro episode_at_thinned(wanted) as (
    select clock_episode from (select position as clock_position, episode as clock_episode from episodes)
    where clock_position = wanted
);

-- A relation with first_episode and last_episode, cut to the episodes that exist, as lo and hi.
create macro clipped_unbroken(dated) as table (
    -- Every interval passes through here, and `if` is quicker than `greatest` and `least`.
    with cut as (
        select
            given.* exclude (first_episode, last_episode), shift,
            if(given.first_episode > spans.first_episode, given.first_episode, spans.first_episode) as lo,
            if(given.last_episode < spans.last_episode, given.last_episode, spans.last_episode) as hi
        from query_table(dated) as given
        cross join (select *, first_episode - 1 as shift from spans) as spans
    )

    select * exclude (shift) replace (lo - shift as lo, hi - shift as hi) from cut
    where lo <= hi
);

create macro clipped_thinned(dated) as table (
    -- An as-of join sorts its input, so what lies wholly in an empty stretch goes first.
    with nearby as (
        select * from query_table(dated)
        where
            first_episode >> 10 != last_episode >> 10
            or first_episode >> 10 in (select stretch from occupied_stretches)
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
