-- Between positions and episode numbers.

-- The number of the episode at a position, by a relation like `episodes`. The columns are renamed, or they would hide
-- the caller's own. For every interval of a run, there is Clock.dated.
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
