-- The tables that users query: a store's columns, and a few that make them readable. See docs/queries.md.

create view public_episodes as
select episode, episode in (select deliberate.episode from deliberate) as deliberate, position from episodes;

create view public_symbols as
select
    symbol,
    type_name(string, integer) as type,
    string, integer, float,
    plain(string, integer, float) as text,
    spelling(string, integer, float) as spelling,
    path_step(plain(string, integer, float)) as step
from symbols;

create view public_wmes as select * from wmes;

create view public_intervals as
with dated as (
    select *, episode_at(lo) as first_episode, episode_at(hi) as last_episode from intervals
)

select
    wme, first_episode, last_episode - first_episode + 1 as length, nullif(lti, 0) as lti,
    last_episode, lo as first_position, hi as last_position
from dated;

create view public_ltis as select * from ltis;

create view public_nodes as select node, steps[2:] as path from node_paths;
