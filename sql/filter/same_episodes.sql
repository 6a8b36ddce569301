-- A filter keeps every episode, even one that it empties.

create view raw_spans as select first_episode, last_episode from prior_spans;
