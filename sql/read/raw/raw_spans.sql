-- One row per interval as read, but for the `raw_points`. A null last_episode is the same as the first.
-- A range of a database has the `fork` node under which its interval tree files it.
-- kind: appended

create table raw_spans (
    wme integer, first_episode integer, last_episode integer, lti integer default 0, fork integer
);
