-- One row per run of episode numbers that either of two lists calls faded.
-- kind: table

select first_episode, last_episode from first_marks
union all
select first_episode, last_episode from second_marks;
