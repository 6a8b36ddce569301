-- One row per link of a database, with the latest episode that it states for it.
-- kind: appended

create table raw_link_ends (wme integer, last_episode_id bigint);
