-- What only a database has: the latest episode of each link.

create table latest (wme integer, last_episode_id bigint);
