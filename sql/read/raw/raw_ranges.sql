-- One row per run of episodes that a reader found. They may touch or overlap.
-- kind: appended

create table raw_ranges (first_episode integer, last_episode integer);
