-- The prior history, with its episodes following episode $after. Each of $nodes becomes its partner in
-- $same_as, and the other nodes are numbered from $first_free.

create table raw_spans as select min(lo) + $after as first_episode, max(hi) + $after as last_episode from prior_spans;

create table deliberate as
select lo + (episode - first_episode) + $after as episode
from prior_deliberate
asof join prior_spans on episode >= first_episode;

create temp table moves as
with paired as (
    select unnest($nodes::integer[]) as node, unnest($same_as::integer[]) as partner
),

nodes as (
    select unnest([parent, child]) as node from prior_wmes
    union
    select node from prior_ltis
)

select node, coalesce(partner, node + $first_free)::integer as moved from nodes
left join paired using (node)
where node is not null;

create table wmes as
select wme, parents.moved as parent, attribute, value, children.moved as child
from prior_wmes
inner join moves as parents on prior_wmes.parent = parents.node
left join moves as children on prior_wmes.child = children.node;

create view symbols as select * from prior_symbols;

-- A named LTI has the number of its node.
create table ltis as
select moved as lti, moved as node, name, promoted + $after as promoted
from prior_ltis
inner join moves using (node);

create table intervals as
select wme, lo, hi, coalesce(moves.moved, lti) as lti
from prior_intervals
left join prior_ltis using (lti)
left join moves using (node);
