-- Between positions and episode numbers. Models call `episode_at` and `clipped`, and a history's clock says which
-- version that means: in an unbroken run the two differ by a constant, while a thinned one has gaps.

-- The number of the episode at a position, by a relation like `episodes`. The columns are renamed, or they would hide
-- the caller's own.
create macro episode_of(wanted, clock) as (
    select clock_episode from (select position as clock_position, episode as clock_episode from query_table(clock))
    where clock_position = wanted
);

-- One row per row of `dated` that touches an episode of `spans`, with the positions lo and hi in place of its
-- first_episode and last_episode. This sorts; for every interval of a run, there is Clock.clip.
create macro in_positions(dated, spans) as table (
    with located as (
        select
            given.* exclude (first_episode, last_episode),
            opening.lo + greatest(given.first_episode - opening.first_episode, 0) as lo,
            closing.hi - greatest(closing.last_episode - given.last_episode, 0) as hi
        from query_table(dated) as given
        asof join query_table(spans) as opening on given.first_episode <= opening.last_episode
        asof join query_table(spans) as closing on given.last_episode >= closing.first_episode
    )

    select * from located
    where lo <= hi
);

-- One row per row of `placed` and run of consecutive episode numbers from its lo to its hi: the row, cut to that run,
-- with its first_episode and last_episode.
create macro in_episodes(placed, spans) as table (
    with counted_spans as materialized (
        select lo as span_lo, hi as span_hi, first_episode - lo as shift, row_number() over (order by lo) as turn
        from query_table(spans)
    ),

    crossings as (
        select given.*, unnest(range(opening.turn, closing.turn + 1)) as turn
        from query_table(placed) as given
        asof join counted_spans as opening on given.lo <= opening.span_hi
        asof join counted_spans as closing on given.hi >= closing.span_lo
        where given.lo <= given.hi
    )

    select
        crossings.* exclude (turn) replace (greatest(lo, span_lo) as lo, least(hi, span_hi) as hi),
        greatest(crossings.lo, span_lo) + shift as first_episode,
        least(crossings.hi, span_hi) + shift as last_episode
    from crossings
    inner join counted_spans using (turn)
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
