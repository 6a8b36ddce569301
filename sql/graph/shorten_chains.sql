-- Halves every chain of `joins`, and returns how many rows changed. At 0, each points to its chain's first.

update joins set earlier = previous.earlier
from joins as previous
where joins.earlier = previous.later;
