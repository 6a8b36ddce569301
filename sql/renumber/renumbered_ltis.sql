-- One row per named LTI, promoted in the first episode of `old_spans` that knew it, under the clock's number.
-- kind: table

with located as (
    select lti, node, name, lo + greatest(promoted - first_episode, 0) as position
    from ltis
    asof join old_spans on promoted <= last_episode
)

select lti, node, name, episode_at(position) as promoted from located;
