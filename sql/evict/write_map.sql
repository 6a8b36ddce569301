-- Writes to $file one row per kept episode, with its number before and after renumbering.

copy (
    select episode as old_episode, position as new_episode from episodes
    order by position
) to $file (format csv);
