-- The tables that a reader fills. core/history.sql explains the columns.
-- Symbol 0 must be the string `root`, and symbol 1 `operator*`.

create table raw_spans (first_episode integer, last_episode integer);

create table deliberate (episode integer);

create table symbols (symbol integer, string varchar, integer bigint, float double);

create table wmes (wme integer, parent integer, attribute integer, value integer, child integer);

-- In any order, and free to touch. A null last_episode is the same as the first.
create table raw_intervals (wme integer, first_episode integer, last_episode integer, lti integer default 0);

create table ltis (lti integer, node integer, name varchar, promoted integer);
