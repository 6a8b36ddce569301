-- One row per span of `found_spans`, which a rule chose from a history of fewer episodes, in this one's positions.
-- kind: table

with dated as (
    select rule, ranges.lo + shift as first_episode, ranges.hi + shift as last_episode
    from (select rule, lo, hi from found_spans) as ranges
    asof join (select lo, first_episode - lo as shift from fewer_spans) as fewer on ranges.lo >= fewer.lo
)

select rule, lo, hi from clipped('dated');
