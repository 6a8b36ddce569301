-- One row per recorded interval that touches an episode, in positions.

create view pieces as
with ended as (
    select wme, first_episode, coalesce(last_episode, first_episode) as last_episode, lti
    from raw_intervals
)

select wme, lo, hi, lti from clipped('ended');
