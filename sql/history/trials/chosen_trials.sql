-- One row per trial that one of $choices names: it is from `first` to `last`, a multiple of `step`, and among the
-- `newest` so many.
-- kind: table

with choices as (
    select unnest($choices::struct(first bigint, last bigint, step bigint, newest bigint)[], recursive := true)
),

aged as (
    select *, row_number() over (order by trial desc) as age from trial_spans
)

select distinct trial, lo, hi
from aged
cross join choices
where trial between choices.first and choices.last and trial % step = 0 and age <= newest;
