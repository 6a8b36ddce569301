-- One row per position that the observed objects and facts name, with its episode.
-- kind: table

with positions as (
    select position from observed_objects
    union
    select unnest([first_seen, last_seen, held_until, held]) as position from observed_facts
),

moments as (
    select position as lo, position as hi from positions
    where position > 0
)

select lo as position, first_episode as episode from in_episodes('moments', 'spans');
