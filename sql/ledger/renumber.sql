-- Gives the lifetimes of run $run the numbers of a renumbered history, as run $renumbered.
-- Runs in the history before its renumbering, whose positions are the new numbers.

insert into main.clues by name
with dated as (
    select object, kind, node, first_episode, last_episode from main.clues
    where kind = 'lifetime' and run = $run
)

select object, kind, node, $renumbered as run, lo as first_episode, hi as last_episode from clipped('dated');
