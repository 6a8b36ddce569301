-- The prior's contents under other episode numbers. Positions stay as they are.

create view symbols as select * from prior_symbols;

create view wmes as select * from prior_wmes;

create view intervals as select * from prior_intervals;

create table deliberate as
with placed as (
    select lo + (episode - first_episode) as place
    from prior_deliberate
    asof join prior_spans on episode >= first_episode
)

select episode_at(place) as episode from placed;

create table ltis as
with placed as (
    select lti, node, name, lo + greatest(promoted - first_episode, 0) as place
    from prior_ltis
    asof join prior_spans on promoted <= last_episode
)

select lti, node, name, episode_at(place) as promoted from placed;
