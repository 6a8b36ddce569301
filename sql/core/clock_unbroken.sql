-- Positions and episode numbers in a run without gaps, where they differ by a constant.
-- clock_thinned.sql defines the same three names.

-- One row per episode.
create view episodes as
select (episode - first_episode + 1)::integer as position, episode::integer as episode
from (select first_episode, unnest(range(first_episode, last_episode + 1)) as episode from spans);

create macro episode_at(place) as place + (select first_episode - 1 from spans);

-- A relation with first_episode and last_episode, cut to the episodes that exist, as lo and hi.
create macro clipped(dated) as table (
    select
        given.* exclude (first_episode, last_episode),
        greatest(given.first_episode, spans.first_episode) - spans.first_episode + 1 as lo,
        least(given.last_episode, spans.last_episode) - spans.first_episode + 1 as hi
    from query_table(dated) as given
    cross join spans
    where greatest(given.first_episode, spans.first_episode) <= least(given.last_episode, spans.last_episode)
);
