-- One row per selection whose outcome was recorded: the next episode exists, and is of the same trial.
-- kind: table

select position, operator from selected_operators
where
    position not in (select trial_spans.hi from trial_spans)
    and position not in (select spans.hi from spans);
