-- One row per fact that a script adds: all that is to be held if $complete, or else the change.
-- kind: table

select object, attribute, value, link, run, first_episode, last_episode from ledger
where change = 'add' or ($complete and state = 'written');
