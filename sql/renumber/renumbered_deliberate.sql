-- One row per deliberate episode, under the clock's number for the position that it had in `old_spans`.
-- kind: table

with located as (
    select lo + (episode - first_episode) as position
    from deliberate
    asof join old_spans on episode >= first_episode
)

select episode_at(position) as episode from located;
