-- A history's tables, as views of a store's files.

create view deliberate as
select episode from stored_episodes
where stored_episodes.deliberate;

create view symbols as select symbol, string, integer, float from stored_symbols;

create view wmes as select wme, parent, attribute, value, child from stored_wmes;

create view ltis as select lti, node, name, promoted from stored_ltis;

create view intervals as
with dated as (
    select wme, first_episode, first_episode + (length - 1) as last_episode, coalesce(lti, 0) as lti
    from stored_intervals
)

select wme, lo, hi, lti from clipped('dated');
