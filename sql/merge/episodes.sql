-- The episodes of two histories, `prior` and `other`.

-- The rows of a relation of each. `side` is 1 for prior and 2 for other.
create temp macro sided(prior, other) as table (
    select 1 as side, * from query_table(prior)
    union all
    select 2 as side, * from query_table(other)
);

create view raw_spans as
select first_episode, last_episode from prior_spans
union all
select first_episode, last_episode from other_spans;

create table deliberate as
select episode from prior_deliberate
union
select episode from other_deliberate;
