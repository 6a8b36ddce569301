-- One row: the episode numbers that a recording takes when it follows episode $after.
-- kind: table

select min(lo) + $after as first_episode, max(hi) + $after as last_episode from spans;
