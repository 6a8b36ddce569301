-- One row per interval as read, in any order, and free to touch. A null last_episode is the same as the first.
-- A range of a database has the `fork` node under which its interval tree files it.
-- kind: appended

create table raw_intervals (
    wme integer, first_episode integer, last_episode integer, lti integer default 0, fork integer
);
