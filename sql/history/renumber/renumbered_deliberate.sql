-- One row per deliberate episode, under its new number.
-- kind: table

with located as (
    select lo + (episode - first_episode) as position
    from deliberate
    asof join spans on episode >= first_episode
)

select episode_of(position, 'new_episodes') as episode from located;
