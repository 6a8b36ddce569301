-- One row per run of episode numbers of either of two histories.
-- kind: view

select first_episode, last_episode from first_spans
union all
select first_episode, last_episode from second_spans;
