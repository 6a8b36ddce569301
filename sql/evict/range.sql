-- Makes $rule keep the episodes from $first to $last. Returns how many spans that is.

insert into reasons
select $rule as rule, lo + greatest($first - first_episode, 0) as lo, hi - greatest(last_episode - $last, 0) as hi
from prior_spans
where first_episode <= $last and last_episode >= $first;
