-- One row per line from $first to $last that carries clues. Lists cannot spill to disk, so they are made in batches.

insert into carried
select line, list_sort(list(clue)) as clues from riders
where line between $first and $last
group by line;
