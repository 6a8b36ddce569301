-- One row per named LTI, promoted in the first episode that knew it, under that episode's new number.
-- kind: table

with located as (
    select lti, node, name, lo + greatest(promoted - first_episode, 0) as position
    from ltis
    asof join spans on promoted <= last_episode
)

select lti, node, name, episode_of(position, 'new_episodes') as promoted from located;
