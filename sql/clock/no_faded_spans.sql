-- No row: the `faded_spans` of a run in which every episode is whole.
-- kind: view

select first_episode, last_episode, lo, hi from spans
where false;
