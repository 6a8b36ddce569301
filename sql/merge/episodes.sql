-- The episodes of two histories, `prior` and `other`.

create view raw_spans as
select first_episode, last_episode from prior_spans
union all
select first_episode, last_episode from other_spans;

create table deliberate as
select episode from prior_deliberate
union
select episode from other_deliberate;
