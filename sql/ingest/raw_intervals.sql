-- One row per interval as read, in any order, and free to touch. A null last_episode is the same as the first.
-- kind: appended

create table raw_intervals (wme integer, first_episode integer, last_episode integer, lti integer default 0);
