-- One row per interval, under the engines' column names. They find a range only through its fork node, `rit_id`: the
-- number in it with the most trailing zeros.
-- kind: view

select
    *,
    wme as wc_id,
    -wme as wi_id,
    start_episode_id as episode_id,
    floor(log2(xor(start_episode_id - 1, end_episode_id)))::integer as zeros,
    (end_episode_id >> zeros) << zeros as rit_id
from stretched_intervals;
