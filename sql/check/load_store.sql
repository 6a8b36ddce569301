-- Fills the tables of ingest/tables.sql from a store's files, as they stand.

insert into raw_spans select episode as first_episode, episode as last_episode from stored_episodes;

insert into symbols select symbol, string, integer, float from stored_symbols;

insert into wmes select wme, parent, attribute, value, child from stored_wmes;

insert into raw_intervals
select wme, first_episode, first_episode + length - 1 as last_episode, coalesce(lti, 0) as lti from stored_intervals;
